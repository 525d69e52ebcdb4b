// The entry point, and the layout that all pages share.
import { Fragment, h, render, tags, useEffect, useRef, useState, useWindowEvent } from './dom.js';
import { EditorPage } from './editor/editor.js';
import { synchronizeClock } from './format.js';
import { ConfirmationDialog, Toasts } from './notifications.js';
import { OverviewPage } from './pages/overview.js';
import { RunsPage } from './pages/runs.js';
import { TaskPage } from './pages/task.js';
import { TasksPage } from './pages/tasks.js';
import { useResource } from './resources.js';
import { buildHref, useRoute } from './router.js';
import { ThemeSwitch } from './theme.js';
import { renderChip, renderIcon, renderLoadingState, renderNotice } from './widgets.js';

const { a, div, header, img, main, nav, span } = tags;

const PAGES = new Map([
  ['', { component: OverviewPage, title: 'Overview', tab: '', icon: 'speedometer2' }],
  ['tasks', { component: TasksPage, title: 'Tasks', tab: 'tasks', icon: 'list-task' }],
  ['runs', { component: RunsPage, title: 'Runs', tab: 'runs', icon: 'clock-history' }],
  ['task', { component: TaskPage, title: 'Task', tab: 'tasks' }],
  ['edit', { component: EditorPage, title: 'Editor', tab: 'tasks' }],
]);

function renderTopBar(currentPage, session) {
  return header({ class: 'top-bar' },
    a({ class: 'brand', href: buildHref('') }, img({ src: 'assets/logo.svg', alt: '' }), span('Scheduler')),
    nav({ 'aria-label': 'Main' }, [...PAGES].filter(([name, page]) => name === page.tab).map(([name, page]) =>
      a({ href: buildHref(name), 'aria-current': name === currentPage.tab ? 'page' : null }, renderIcon(page.icon), page.title))),
    div({ class: 'toolbar' },
      session && !session.canWrite && renderChip('Read-only'),
      session?.user && span({ class: 'user muted' }, renderIcon('person-circle'), session.user),
      h(ThemeSwitch)));
}

function App() {
  const { pageName, params } = useRoute();
  const page = PAGES.get(pageName) ?? PAGES.get('');
  const { data: session, error } = useResource('session');
  const [loginExpired, setLoginExpired] = useState(false);
  const [, setTick] = useState();
  const mainRef = useRef();
  useWindowEvent('login-status', ({ detail }) => setLoginExpired(detail.loginExpired));
  useEffect(() => {
    if (session) synchronizeClock(session.now);
  }, [session]);
  // Renders every second, so that relative times advance between polls.
  useEffect(() => {
    setInterval(() => setTick(Date.now()), 1000);
  }, []);
  useEffect(() => {
    document.title = `${params.id ?? page.title} · Scheduler`;
    mainRef.current.focus({ preventScroll: true });
  }, [page, params.id]);
  useEffect(() => scrollTo(0, 0), [page, params.id, params.after]);
  return h(Fragment, null,
    renderTopBar(page, session),
    main({ ref: mainRef, tabIndex: -1 },
      loginExpired && renderNotice('warning sticky', 'Your login has expired, so this page is not up to date. ',
        // Opens a new tab, so that the editor keeps its unsaved input.
        a({ href: './', target: '_blank' }, 'Log in again')),
      session ? h(page.component, { key: `${pageName}/${params.id}`, params, session }) : renderLoadingState(error)),
    h(Toasts),
    h(ConfirmationDialog));
}

render(h(App), document.getElementById('app'));
