// The editor's form controls. Each is named after its task key, so that a problem's `key` selects the control that shows it.
import { tags } from '../dom.js';
import { formatLabel } from '../format.js';
import { renderIcon, renderOptions } from '../widgets.js';

const { b, button, div, input, label, select, small, textarea } = tags;
const EXAMPLE_TIME = '2027-03-01 09:00';

const FIELDS = {
  id: { placeholder: 'eu-daily-report', required: true },
  job: { emptyLabel: 'Choose a job', required: true },
  description: { multiline: true },
  source: { label: 'Keep it in', emptyLabel: 'The store alone' },
  cron: { label: 'Cron expression', placeholder: '0 9 * * MON-FRI', hint: 'Five, six or seven fields: Unix, Spring or Quartz.', required: true },
  'fixed-rate': { label: 'Every', placeholder: '5m', hint: 'From one start to the next, such as 30s or 1h 30m.', required: true },
  'fixed-delay': { label: 'Pause between runs', placeholder: '5m', hint: 'From the end of one run to the start of the next.', required: true },
  at: { label: 'Time', placeholder: EXAMPLE_TIME, hint: 'With no offset it is read in the time zone.', required: true },
  zone: { label: 'Time zone', placeholder: 'The default', list: 'zones' },
  dialect: { emptyLabel: 'The default', choices: ['auto', 'spring', 'quartz', 'unix'] },
  window: { label: 'Stays open for', placeholder: '2h' },
  'start-at': { label: 'Not before', placeholder: EXAMPLE_TIME },
  'end-at': { label: 'Not after', placeholder: EXAMPLE_TIME },
  'initial-delay': { placeholder: 'None' },
  jitter: { placeholder: 'None', hint: 'A random delay up to this.' },
  calendar: { emptyLabel: 'Every day' },
  overlap: { label: 'If it is still running', emptyLabel: 'Default (skip)', choices: ['skip', 'queue', 'replace', 'allow'] },
  misfire: { label: 'After downtime', emptyLabel: 'Default (run-once)', choices: ['run-once', 'skip', 'catch-up'] },
  'on-crash': { label: 'After a crash', emptyLabel: 'Default (rerun)', choices: ['rerun', 'skip'] },
  timeout: { placeholder: 'None' },
  'max-attempts': { placeholder: '1' },
  backoff: { label: 'First retry after', placeholder: '10s' },
  'max-lateness': { placeholder: 'None', hint: 'Later than this is missed.' },
  scope: { emptyLabel: 'Default (cluster)', choices: ['cluster', 'node'], hint: 'One node runs it, or each does.' },
  enabled: { toggle: true },
  'run-on-startup': { toggle: true },
};

export const hasField = (key) => key === 'params' || Object.hasOwn(FIELDS, key);

export function renderField(key, value, onChange, problem, overrides) {
  const { label: labelText = formatLabel(key), hint, toggle, emptyLabel, choices, multiline, ...attributes } = { ...FIELDS[key], ...overrides };
  if (toggle) {
    return label({ key }, input({ type: 'checkbox', role: 'switch', name: key, checked: value === true, onChange: (event) => onChange(event.target.checked) }), labelText);
  }
  const errorText = problem?.key === key && (problem.fix ?? problem.message);
  const commonProps = { ...attributes, name: key, value: value ?? '', 'aria-invalid': errorText ? 'true' : null, 'aria-describedby': `${key}-note` };
  const onInput = (event) => onChange(event.target.value);
  const control = emptyLabel
    ? select({ ...commonProps, onChange: onInput }, renderOptions(emptyLabel, value, choices))
    : (multiline ? textarea : input)({ ...commonProps, rows: 1, autocomplete: 'off', spellcheck: Boolean(multiline), onInput });
  return label({ key }, labelText, control, small({ id: `${key}-note` }, errorText ? errorText[0].toUpperCase() + errorText.slice(1) : hint));
}

export function renderParamRows(params, onChange) {
  const createInputHandler = (index, property) => (event) => onChange(params.with(index, { ...params[index], [property]: event.target.value }));
  return div({ class: 'params' },
    params.length > 0 && b('Params'),
    params.map(({ name, value }, index) => div({ class: 'param' },
      input({ 'aria-label': 'Param name', placeholder: 'Name', value: name, spellcheck: false, onInput: createInputHandler(index, 'name') }),
      textarea({ 'aria-label': 'Param value', placeholder: 'Value', value, rows: 1, spellcheck: false, onInput: createInputHandler(index, 'value') }),
      button({ type: 'button', class: 'icon-button', 'aria-label': `Remove the param ${name}`, onClick: () => onChange(params.toSpliced(index, 1)) }, renderIcon('x-lg')))),
    button({ type: 'button', onClick: () => onChange([...params, { name: '', value: '' }]) }, renderIcon('plus-lg'), 'Add a param'));
}
