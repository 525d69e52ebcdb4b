// The overview's charts of outcomes and lateness.
import { h, tags, useEffect, useRef, useState } from './dom.js';
import { formatDuration, formatMonthDay, formatNumber, formatTimeOfDay } from './format.js';
import { getVariant, renderCard } from './widgets.js';

const { b, div, span } = tags;
const { uPlot } = globalThis;

const HEIGHT_PIXELS = 190;
const AXIS_STYLE = { stroke: '#7f8799', font: '11px Inter, system-ui, sans-serif', ticks: { show: false }, grid: { stroke: '#8890a424', width: 1 } };
const VARIANT_COLORS = { success: '#22b583', error: '#f0526a', warning: '#f2ab35', neutral: '#98a0b3', info: '#6f69f0' };
const OUTCOME_GROUPS = [['success', 'Succeeded'], ['error', 'Failed or lost'], ['warning', 'Skipped or missed'], ['neutral', 'Cancelled']];
const COMPACT_FORMAT = new Intl.NumberFormat(undefined, { notation: 'compact' });

const sumBy = (items, getValue) => items.reduce((total, item) => total + getValue(item), 0);
const countRuns = (step, isIncluded) => sumBy(Object.entries(step.outcomes), ([outcome, runCount]) => (isIncluded(outcome) ? runCount : 0));
const countRunsOfVariant = (step, variant) => countRuns(step, (outcome) => getVariant(outcome) === variant);
const countStartedRuns = (step) => countRuns(step, (outcome) => !/SKIPPED|MISSED|LOST/.test(outcome));

function Plot({ activity, seriesData, series, formatValue, label, onHover }) {
  const containerRef = useRef();
  const plotRef = useRef();
  const epochSeconds = activity.steps.map((step) => Date.parse(step.start) / 1000);
  useEffect(() => {
    const marginSeconds = activity.stepMinutes * 30;
    const formatTick = activity.stepMinutes > 60 ? formatMonthDay : formatTimeOfDay;
    plotRef.current = new uPlot({
      width: containerRef.current.clientWidth,
      height: HEIGHT_PIXELS,
      padding: [8, 14, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: false } },
      scales: { x: { range: (_, min, max) => [min - marginSeconds, max + marginSeconds] }, y: { range: (_, min, max) => [0, Math.max(4, max ?? 0) * 1.08] } },
      axes: [
        { ...AXIS_STYLE, size: 26, space: 60, grid: { show: false }, values: (_, ticks) => ticks.map((seconds) => formatTick(seconds * 1000)) },
        { ...AXIS_STYLE, size: 54, space: 36, values: (_, ticks) => ticks.map((value) => (Number.isInteger(value) ? formatValue(value) : '')) },
      ],
      series: [{}, ...series.map((options) => ({ ...options, points: { show: false } }))],
      hooks: { setCursor: [({ cursor }) => onHover(cursor.idx)] },
    }, [epochSeconds, ...seriesData], containerRef.current);
    const observer = new ResizeObserver(([{ contentRect }]) => plotRef.current.setSize({ width: contentRect.width, height: HEIGHT_PIXELS }));
    observer.observe(containerRef.current);
    return () => {
      observer.disconnect();
      plotRef.current.destroy();
    };
  }, [activity.stepMinutes]);
  useEffect(() => plotRef.current.setData([epochSeconds, ...seriesData]), [activity]);
  return div({ class: 'plot', ref: containerRef, role: 'img', 'aria-label': label });
}

/** The legend aggregates the whole period, or only the hovered step. */
function Chart({ title, buildLegend, ...plotProps }) {
  const [hoveredIndex, setHoveredIndex] = useState(null);
  const { steps } = plotProps.activity;
  const hoveredStep = steps[hoveredIndex];
  return renderCard(title, hoveredStep && span({ class: 'muted' }, `${formatMonthDay(hoveredStep.start)}, ${formatTimeOfDay(hoveredStep.start)}`),
    div({ class: 'legend' }, buildLegend(hoveredStep ? [hoveredStep] : steps).map(([variant, label, value]) =>
      span({ class: variant }, span({ class: 'muted' }, label), b(value)))),
    h(Plot, { ...plotProps, onHover: setHoveredIndex, label: `${title} over time` }));
}

export function renderOutcomeChart(activity) {
  // Stacked bars are drawn as cumulative totals, the largest first.
  const cumulativeCounts = OUTCOME_GROUPS.map((_, index) =>
    activity.steps.map((step) => sumBy(OUTCOME_GROUPS.slice(0, index + 1), ([variant]) => countRunsOfVariant(step, variant))));
  return h(Chart, {
    title: 'Outcomes',
    activity,
    seriesData: cumulativeCounts.toReversed(),
    series: OUTCOME_GROUPS.toReversed().map(([variant]) => ({ fill: VARIANT_COLORS[variant], width: 0, paths: uPlot.paths.bars({ size: [0.7] }) })),
    formatValue: COMPACT_FORMAT.format,
    buildLegend: (steps) => OUTCOME_GROUPS.map(([variant, label]) =>
      [variant, label, formatNumber(sumBy(steps, (step) => countRunsOfVariant(step, variant)))]),
  });
}

export function renderLatenessChart(activity) {
  const buildLegend = (steps) => {
    const runCount = sumBy(steps, countStartedRuns);
    const meanMillis = sumBy(steps, (step) => (step.meanLatenessMillis ?? 0) * countStartedRuns(step)) / runCount;
    const maxMillis = Math.max(...steps.map((step) => step.maxLatenessMillis ?? 0));
    return [['info', 'Mean', runCount ? formatDuration(meanMillis) : '–'], ['neutral', 'Worst', runCount ? formatDuration(maxMillis) : '–']];
  };
  const createLineSeries = (color, alphaHex) => ({ stroke: color, fill: color + alphaHex, width: 1.5, paths: uPlot.paths.spline() });
  return h(Chart, {
    title: 'Start lateness',
    activity,
    seriesData: ['maxLatenessMillis', 'meanLatenessMillis'].map((key) => activity.steps.map((step) => step[key] ?? 0)),
    series: [createLineSeries(VARIANT_COLORS.neutral, '18'), createLineSeries(VARIANT_COLORS.info, '38')],
    formatValue: formatDuration,
    buildLegend,
  });
}
