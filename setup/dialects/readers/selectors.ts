export function attributeSelector(name: string, value: string, operator = '='): string {
  if (name === 'id' && /^[a-z][\w-]*$/i.test(value)) return `#${value}`
  return `[${name}${operator}"${value.replaceAll(/["\\]/g, '\\$&').replaceAll('\n', '\\a ')}"]`
}

/** A format may show an address in full that the page wrote relative to its site. */
export function linkSelector(url: string): string {
  const path = url.replace(/^\w+:\/\/[^/]+/, '')
  return [...new Set([url, path])].map((href) => `a${attributeSelector('href', href)}`).join(', ')
}
