// Formats times, durations, counts and schedules.
const SECONDS_PER_UNIT = [['d', 86_400], ['h', 3600], ['m', 60], ['s', 1]];
const DATE_TIME_OPTIONS = { year: 'numeric', month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' };
const LOCAL_FORMAT = new Intl.DateTimeFormat(undefined, DATE_TIME_OPTIONS);
const ZONED_FORMAT = new Intl.DateTimeFormat(undefined, { ...DATE_TIME_OPTIONS, timeZoneName: 'short' });
const WALL_CLOCK_FORMAT = new Intl.DateTimeFormat(undefined, { ...DATE_TIME_OPTIONS, weekday: 'short', timeZone: 'UTC' });
const TIME_OF_DAY_FORMAT = new Intl.DateTimeFormat(undefined, { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
const MONTH_DAY_FORMAT = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });

let clockSkewMillis = 0;

/** Relative times are based on the scheduler's clock, which may differ from the browser's. */
export const synchronizeClock = (serverTime) => {
  clockSkewMillis = Date.parse(serverTime) - Date.now();
};
export const getServerMillis = () => Date.now() + clockSkewMillis;

export function formatDuration(millis) {
  if (millis < 10_000) {
    return millis < 1000 ? `${Math.max(0, Math.round(millis))} ms` : `${Number((millis / 1000).toFixed(1))}s`;
  }
  const seconds = Math.floor(millis / 1000);
  const index = SECONDS_PER_UNIT.findIndex(([, unitSeconds]) => seconds >= unitSeconds);
  const [[majorUnit, majorSeconds], [minorUnit, minorSeconds] = []] = SECONDS_PER_UNIT.slice(index);
  const minorCount = Math.floor((seconds % majorSeconds) / minorSeconds);
  return `${Math.floor(seconds / majorSeconds)}${majorUnit}${minorCount ? ` ${minorCount}${minorUnit}` : ''}`;
}

export function formatRelativeTime(time) {
  const seconds = Math.round((Date.parse(time) - getServerMillis()) / 1000);
  const duration = formatDuration(Math.abs(seconds) * 1000);
  return seconds === 0 ? 'now' : seconds > 0 ? `in ${duration}` : `${duration} ago`;
}

export const formatDateTime = (time) => LOCAL_FORMAT.format(new Date(time));
/** Uses the browser's zone and names it, so that it is not confused with a task's zone on the same page. */
export const formatZonedDateTime = (time) => ZONED_FORMAT.format(new Date(time));
export const formatTimeOfDay = (time) => TIME_OF_DAY_FORMAT.format(new Date(time));
export const formatMonthDay = (time) => MONTH_DAY_FORMAT.format(new Date(time));

/** Formats the local date and time of an ISO 8601 string, without converting it to the browser's zone. */
export const formatWallClockTime = (time) => WALL_CLOCK_FORMAT.format(new Date(time.replace(/(Z|[+-][\d:]+)$/, 'Z')));

export const getRunDurationMillis = (run) => (run.endedAt ? Date.parse(run.endedAt) : getServerMillis()) - Date.parse(run.startedAt);

export const formatNumber = (value) => value.toLocaleString();
export const formatCappedCount = ({ count, countCapped }) => formatNumber(count) + (countCapped ? '+' : '');
export const formatQuantity = (count, noun) => `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

/** Converts TIMED_OUT to "Timed out", and max-attempts to "Max attempts". */
export const formatLabel = (identifier) => identifier[0].toUpperCase() + identifier.slice(1).toLowerCase().replace(/[-_]/g, ' ');

export function formatSchedule(keys) {
  if (keys.cron) return keys.cron;
  if (keys['fixed-rate']) return `Every ${keys['fixed-rate']}`;
  if (keys['fixed-delay']) return `${keys['fixed-delay']} after each run`;
  if (keys.at) return `Once, ${keys.at.endsWith('Z') ? formatZonedDateTime(keys.at) : `${keys.at.replace('T', ' ')} ${keys.zone}`}`;
  return 'On request';
}
