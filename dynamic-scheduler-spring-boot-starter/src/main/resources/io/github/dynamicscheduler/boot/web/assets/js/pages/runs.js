// The run history of all tasks.
import { buildQuery } from '../api.js';
import { tags } from '../dom.js';
import { usePolledResource } from '../resources.js';
import { replaceRoute } from '../router.js';
import { renderOutcomeFilter, renderTimeline } from '../timeline.js';
import { renderError, renderLoadingState, renderPageHeader, renderPager } from '../widgets.js';

const { div, section } = tags;

export function RunsPage({ params }) {
  const { data, error } = usePolledResource(`runs${buildQuery({ ...params, limit: 50 })}`);
  return div({ class: 'stack' },
    renderPageHeader('Runs', 'Every run that has ended, newest first',
      renderOutcomeFilter(params.outcome, (outcome) => replaceRoute('runs', { outcome }))),
    data ? [renderError(error), section({ class: 'card flush' }, renderTimeline(data.runs, { showTask: true }), renderPager('runs', params, data.next))]
      : renderLoadingState(error));
}
