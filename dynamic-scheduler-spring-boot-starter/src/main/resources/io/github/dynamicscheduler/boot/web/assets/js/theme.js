// Switches between the light and dark themes. The default is the system's preference.
import { tags, useState } from './dom.js';
import { renderIcon } from './widgets.js';

const STORAGE_KEY = 'dynamic-scheduler-theme';

export function ThemeSwitch() {
  const [storedTheme, setStoredTheme] = useState(localStorage.getItem(STORAGE_KEY));
  if (storedTheme) document.documentElement.dataset.theme = storedTheme;
  const isDark = storedTheme ? storedTheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  const nextTheme = isDark ? 'light' : 'dark';
  const onClick = () => {
    localStorage.setItem(STORAGE_KEY, nextTheme);
    setStoredTheme(nextTheme);
  };
  const label = `Use the ${nextTheme} theme`;
  return tags.button({ class: 'icon-button', title: label, 'aria-label': label, onClick }, renderIcon(isDark ? 'sun' : 'moon'));
}
