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

/**
 * What a server can do. Only `open` and `read` are required. A task that needs a missing verb is `blocked`, as
 * `unsupported`.
 */
export interface Verbs {
  /**
   * Opens an address. It returns the page if the server's answer showed it, which saves a call. So may any other action.
   */
  open(url: string): Promise<Snapshot | void>
  /** Gives the page as `{ url, nodes }`. The `url` is optional. */
  read(): Promise<Snapshot>
  /** Where the server has a cheaper look that shows only what can be acted on. */
  readControls?(): Promise<Snapshot>
  /** A fuller look, for a target that `read` left out. */
  readAll?(): Promise<Snapshot>
  /** Where `read` leaves out the addresses of links. */
  readLinks?(): Promise<Snapshot>
  /** Only the parts of the page around some text. */
  search?(text: string): Promise<Snapshot>
  /** Clicks a node, by its `ref`. */
  click?(node: PageNode): Promise<Snapshot | void>
  /**
   * Sets fields, in as few calls as the server allows. Each entry has `node`, `value` and `isSelect`, and the wanted
   * `option` if that was shown.
   */
  fill?(entries: FieldEntry[]): Promise<Snapshot | void>
  /** For servers that have no element references. It is preferred to `fill`, as it needs no look first. */
  fillByLabel?(values: FormValues): Promise<Snapshot | void>
  /** Likewise, for a form's button by its name. */
  submit?(button: string): Promise<Snapshot | void>
  /** Types key by key. */
  type?(node: PageNode, text: string): Promise<Snapshot | void>
  /** Types with no click and no clearing first. Without it, `press` is called for each character. */
  typeAtCaret?(node: PageNode, text: string): Promise<Snapshot | void>
  /** Sends one key. */
  press?(key: string): Promise<Snapshot | void>
  /** Scrolls that node down, or up if negative, by steps of any fixed size. */
  scroll?(node: PageNode, steps: number): Promise<Snapshot | void>
  /** Only where a look gives references to what is on the screen alone. Down, or up if negative. */
  scrollPage?(screens: number): Promise<Snapshot | void>
  /** Moves the pointer onto a node. */
  hover?(node: PageNode): Promise<Snapshot | void>
  /** Drags one node onto another. */
  drag?(from: PageNode, to: PageNode): Promise<Snapshot | void>
  /** Gives a file to a node. `file` is relative to the server's working folder. */
  upload?(node: PageNode, file: string): Promise<Snapshot | void>
  /** Accepts or dismisses the browser's own dialog. */
  answerDialog?(accept: boolean): Promise<Snapshot | void>
  /** Goes to the newest tab. */
  switchToNewTab?(): Promise<Snapshot | void>
  /** Waits for a text. Without it, a playbook looks again and again for ten seconds. */
  waitFor?(text: string): Promise<Snapshot | void>
  /** Gives an image's bytes. */
  screenshot?(options?: { fullPage: boolean }): Promise<Uint8Array | undefined>
  /** For a tool that runs code, whose actions may be held back to go with the next look. It sends those that still are. */
  sendHeld?(): Promise<void>

  // The rest serve the fidelity and detection suites. No playbook can reach them.
  /** For the fidelity suite: the server's ways to read a page besides `read`, by name. Their answers are not parsed. */
  otherReads?: Record<string, () => Promise<unknown>>
  /** For the fidelity and detection suites: runs a script, and gives the server's answer as it is. */
  evaluate?(expression: string): Promise<string>
  /**
   * For the fidelity suite: opens a page in a new context that the server calls isolated. It is the last thing done on a
   * connection.
   */
  openIsolated?(url: string): Promise<unknown>
}

/** How one family of servers is driven. It is chosen by the tools that a server lists, so forks get it for free. */
export interface Dialect {
  /** Its name in results. */
  id: string
  /** A server that lists all of these speaks this dialect. */
  tools: string[]
  /** It reads a page with a script of its own, so what is shown of the page is not the stack's choice. */
  isAssisted?: boolean
  /**
   * Gives the verbs, which use `session.call(tool, args)`. It is called once for each connection, so it may keep state.
   * With `options.holdsSteps`, the caller ends with `sendHeld`.
   */
  verbs(session: Session, options?: { holdsSteps: boolean }): Verbs
}

export function hasParameter({ tools }: Session, tool: string, parameter: string): boolean {
  return parameter in (tools.find(({ name }) => name === tool)?.inputSchema.properties ?? {})
}
