/** Prints rows of cells as a Markdown table that also reads well in a terminal. The first row is the heading. */
export function printTable([heading, ...rows]) {
  const widths = heading.map((_, column) =>
    Math.max(3, ...[heading, ...rows].map((row) => String(row[column]).length)),
  );
  const rule = widths.map((width) => '-'.repeat(width));
  for (const row of [heading, rule, ...rows]) {
    console.log(
      `| ${row.map((cell, column) => String(cell).padEnd(widths[column])).join(' | ')} |`,
    );
  }
}

export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function formatInteger(value) {
  return Math.round(value).toLocaleString('en-US');
}

/** Formats three significant digits, or a dash for a value that was not measured. */
export function formatNumber(value) {
  if (!Number.isFinite(value)) return '-';
  return value >= 100 ? formatInteger(value) : String(Number(value.toPrecision(3)));
}
