import { stringify } from 'csv-stringify/sync'

/** What was not measured is an empty field. Text that a spreadsheet would run as a formula gets a leading quote. */
export function csv(rows: Record<string, unknown>[]): string {
  return stringify(rows, {
    header: true,
    escape_formulas: true,
    // Some spreadsheets split on a semicolon or a tab, and would find a formula behind it.
    quoted_match: /[;\t\r]/,
    cast: { boolean: String },
  })
}
