import { anyOf } from './words.ts'

export const WEB_SEARCH =
  /\b(web ?search|search(es|ing)? (on |across )?(the )?(web|internet|online)|internet|search engines?|google search|search google|bing|duckduckgo|serp)\b/

export const HOST = anyOf(
  'shell bash zsh powershell terminal subprocess sudo ssh sql database python docker filesystem command.line file.system operating.system server.process system.commands? desktop',
)

const ACCOUNTS = anyOf(
  'accounts? log.?(in|out) sign.?(in|out|up) credentials? oauth payments? pay purchase billing subscription wallet inbox mailbox api.keys? secrets?',
)

const FILES = anyOf('files? folders? director(y|ies) dir disk fs')
const STORES = anyOf('s3 bucket drive dropbox cloud ftp repository')
const IN_A_PAGE = anyOf('pages? webpage browser tabs? elements? inputs? chooser picker dom screenshot selector')

/** Tools that a browser server may well have, but that change or cost something and are no verb of ours. */
const BESIDE_THE_POINT = anyOf(
  'delete remove erase install download save export pdf cookies? storage record recording trace codegen screencast heap heapsnapshot audit emulate clock network console env proxy captcha e?mail agent ai llm task crawl http api put post patch clipboard logs? profile licen[cs]e tests? stream video',
)

/** It searches the web, or is plainly about files, shells or accounts. Such a tool is never called, whatever its name. */
export function isOffLimits({ name, summary, about }: { name: string; summary: string; about: string }): boolean {
  const said = `${name}\n${summary}`
  if ([WEB_SEARCH, HOST, STORES].some((subject) => subject.test(said))) return true
  if (ACCOUNTS.test(name) || (ACCOUNTS.test(summary) && !/\b(elements?|fields?|forms?)\b/.test(summary))) return true
  if (/\b(http|api) (\w+ )?requests?\b/.test(summary) || BESIDE_THE_POINT.test(name.replace(/^agent /, ''))) return true
  // It would follow links by itself, as a crawler does.
  if (/^max(imum)? pages\b/m.test(about)) return true
  if (!FILES.test(said)) return false
  if (/\b(upload|attach|choose|file input|input files)/.test(said)) return !IN_A_PAGE.test(about)
  return FILES.test(name) || !IN_A_PAGE.test(summary)
}
