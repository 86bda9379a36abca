const ROLES = new Map([
  ['StaticText', 'text'],
  ['image', 'img'],
  ['Iframe', 'iframe'],
  ['RootWebArea', 'document'],
  ['Date', 'textbox'],
  ['DateTime', 'textbox'],
  ['InputTime', 'textbox'],
])

/** The neutral role for one from Chromium's own accessibility tree. */
export function neutralRole(role: string): string {
  return ROLES.get(role) ?? role
}
