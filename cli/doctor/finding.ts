/** One line of `wirebench doctor`. */
export interface Finding {
  /** A note is something to know, and fails nothing. */
  status: 'ok' | 'note' | 'failed'
  subject: string
  text: string
  fix?: string
}
