import { once } from 'node:events'
import { createServer } from 'node:http'

/** The user's app that configs/data/0.1.0.config.ts is written for. `visits` has the path of each request, in order. */
export async function startOrderApp() {
  const visits = []
  let reason = 'Left from before'
  const pages = {
    '/lease': () => 'lease-4711',
    '/release': () => '',
    '/reset': () => (reason = ''),
    '/reason': () => reason,
    '/order': () =>
      '<form action="/cancel"><label>Reason <input name="why"></label><button>Cancel order</button></form>',
    '/cancel'(query) {
      reason ||= query.get('why')
      return '<p>Status: Cancelled</p>'
    },
  }
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://app')
    if (!pages[pathname]) return response.writeHead(404).end()
    visits.push(pathname)
    response.setHeader('content-type', 'text/html').end(pages[pathname](searchParams))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return { url: `http://127.0.0.1:${server.address().port}`, visits, close: () => server.close().closeAllConnections() }
}
