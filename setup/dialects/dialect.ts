import type { FormValues } from '../../fixtures/playbook/page.ts'
import type { PageNode, Snapshot } from '../../fixtures/playbook/view.ts'

export interface ToolInfo {
  name: string
  inputSchema: { properties?: Record<string, object> }
}

/** A dialect's line to its server. Behind the gateway, that line runs through an agent CLI. */
export interface Session {
  tools: ToolInfo[]
  /** Throws `ToolFailure` if the server says that the call failed. */
  call(tool: string, args: Record<string, unknown>): Promise<{ text: string; images: Uint8Array[] }>
}

export interface FieldEntry {
  node: PageNode
  value: string | boolean
  /** It is a list of options, whose `value` is the label of one. */
  isSelect: boolean
  /** The option with that label, where the stack showed it. Its `value` serves a server that selects by value. */
  option?: PageNode
}

/** What a server can do. Only opening and reading a page are required. */
export interface Verbs {
  /** Returns the page if the server's answer showed it, which saves a call. So may any other action. */
  open(url: string): Promise<Snapshot | void>
  read(): Promise<Snapshot>
  /** Where the server has a cheaper look that shows only what can be acted on. */
  readControls?(): Promise<Snapshot>
  /** A fuller look, for a target that `read` left out. */
  readAll?(): Promise<Snapshot>
  /** Where `read` leaves out the addresses of links. */
  readLinks?(): Promise<Snapshot>
  /** Only the parts of the page around some text. */
  search?(text: string): Promise<Snapshot>
  click?(node: PageNode): Promise<Snapshot | void>
  /** In as few calls as the server allows. */
  fill?(entries: FieldEntry[]): Promise<Snapshot | void>
  /** For servers that have no element references. It is preferred to `fill`, as it needs no look first. */
  fillByLabel?(values: FormValues): Promise<Snapshot | void>
  /** Likewise, for a form's button by its name. */
  submit?(button: string): Promise<Snapshot | void>
  type?(node: PageNode, text: string): Promise<Snapshot | void>
  /** With no click and no clearing first. Without it, `press` is called for each character. */
  typeAtCaret?(node: PageNode, text: string): Promise<Snapshot | void>
  press?(key: string): Promise<Snapshot | void>
  /** Down, or up if negative, by steps of any fixed size. */
  scroll?(node: PageNode, steps: number): Promise<Snapshot | void>
  /** Only where a look gives references to what is on the screen alone. Down, or up if negative. */
  scrollPage?(screens: number): Promise<Snapshot | void>
  hover?(node: PageNode): Promise<Snapshot | void>
  drag?(from: PageNode, to: PageNode): Promise<Snapshot | void>
  /** `file` is relative to the server's working folder. */
  upload?(node: PageNode, file: string): Promise<Snapshot | void>
  answerDialog?(accept: boolean): Promise<Snapshot | void>
  switchToNewTab?(): Promise<Snapshot | void>
  waitFor?(text: string): Promise<Snapshot | void>
  screenshot?(options?: { fullPage: boolean }): Promise<Uint8Array | undefined>
  /** For a tool that runs code, whose actions may be held back to go with the next look. It sends those that still are. */
  sendHeld?(): Promise<void>

  // The rest serve the fidelity and detection suites. No playbook can reach them.
  /** The server's ways to read a page besides `read`, by name. Their answers are not parsed. */
  otherReads?: Record<string, () => Promise<unknown>>
  /** Gives the server's answer as it is. */
  evaluate?(expression: string): Promise<string>
  /** Opens a page in a new context that the server calls isolated. It is the last thing done on a connection. */
  openIsolated?(url: string): Promise<unknown>
}

/** How one family of servers is driven. It is chosen by the tools that a server lists, so forks get it for free. */
export interface Dialect {
  id: string
  /** A server that lists all of these speaks this dialect. */
  tools: string[]
  /** It reads a page with a script of its own, so what is shown of the page is not the stack's choice. */
  isAssisted?: boolean
  /** Called once for each connection, so it may keep state. With `holdsSteps`, the caller ends with `sendHeld`. */
  verbs(session: Session, options?: { holdsSteps: boolean }): Verbs
}

export function hasParameter({ tools }: Session, tool: string, parameter: string): boolean {
  return parameter in (tools.find(({ name }) => name === tool)?.inputSchema.properties ?? {})
}
