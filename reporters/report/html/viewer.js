// Runs in index.html. It moves markup that is already escaped and sets text, and never parses a string as HTML.
const dialog = document.querySelector('dialog')
const grid = document.querySelector('table.grid')
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }

if (grid) {
  keepOneTabStop()
  document.querySelector('#failures-only')?.addEventListener('change', () => keepOneTabStop())
  grid.addEventListener('focusin', ({ target }) => keepOneTabStop(target))
  grid.addEventListener('keydown', move)
  grid.addEventListener('click', ({ target }) => {
    if (!target.closest('button')) return
    history.pushState({ opened: true }, '', addressOf(target.closest('button')))
    follow()
  })
  dialog.addEventListener('close', () => {
    if (dialog.open || !location.hash.startsWith('#cell?')) return
    if (history.state?.opened) history.back()
    else history.replaceState(null, '', `#${grid.closest('article').id}`)
  })
  addEventListener('popstate', follow)
  dialog.addEventListener('click', ({ target, offsetX, offsetY }) => {
    const outside = offsetX < 0 || offsetY < 0 || offsetX > dialog.offsetWidth || offsetY > dialog.offsetHeight
    if (target === dialog && outside) dialog.close()
  })
  follow()
}

function addressOf(square) {
  return `#cell?${new URLSearchParams({ task: square.closest('tr').cells[0].textContent, arm: square.dataset.arm })}`
}

/** The address decides which cell is open, so that a link, a reload and Back all work. */
function follow() {
  const square = [...grid.querySelectorAll('button')].find((own) => addressOf(own) === location.hash)
  if (!square) return dialog.close()
  square.focus()
  open(square)
}

/** Tab passes the whole grid in one step, and the arrow keys move within it. */
function keepOneTabStop(square = visibleRows()[0]?.querySelector('button')) {
  for (const button of grid.querySelectorAll('button:not([tabindex="-1"])')) button.tabIndex = -1
  if (square) square.tabIndex = 0
}

function visibleRows() {
  const onlyFailing = document.querySelector('#failures-only')?.checked
  return [...grid.querySelectorAll(onlyFailing ? 'tr.failing' : 'tr[data-prompt]')]
}

function move(event) {
  const [down, across] = MOVES[event.key] ?? []
  if (down === undefined) return
  event.preventDefault()
  const rows = visibleRows()
  let row = rows.indexOf(event.target.closest('tr'))
  let column = event.target.closest('td').cellIndex
  let cell
  do cell = rows[(row += down)]?.cells[(column += across)]
  while (cell && !cell.querySelector('button'))
  cell?.querySelector('button').focus()
}

function open(square) {
  const row = square.closest('tr')
  const squares = [...row.querySelectorAll('button')]
  // The most telling neighbour is another stack under the same agent that fared otherwise.
  const merit = (other) => 2 * (other.dataset.player === square.dataset.player) + (other.className !== square.className)
  const [beside] = squares.filter((other) => other !== square).sort((a, b) => merit(b) - merit(a))
  const runs = square.nextElementSibling.content
  const run = (runs.querySelector('.run:not([data-outcome=correct]), .run[data-unsure]') ?? runs.querySelector('.run'))
    ?.dataset.run

  dialog.querySelector('#dialog-title').textContent = row.cells[0].textContent
  dialog.querySelector('#dialog-prompt').textContent = row.dataset.prompt
  for (const [index, pane] of dialog.querySelectorAll('.pane').entries()) {
    const first = [square, beside][index]
    pane.hidden = !first
    if (!first) continue
    const select = pane.querySelector('select')
    select.replaceChildren(...squares.map((other) => new Option(other.dataset.arm, '', false, other === first)))
    select.onchange = () => show(pane.lastElementChild, squares[select.selectedIndex], run)
    show(pane.lastElementChild, first, run)
  }
  dialog.showModal()
  dialog.scrollTop = 0
}

/** Both panes open the same run where they can, since each run has its own truth. */
function show(place, square, run) {
  place.replaceChildren(square.nextElementSibling.content.cloneNode(true))
  const opened = place.querySelector(`.run[data-run="${run}"]`) ?? place.querySelector('.run')
  if (opened) opened.open = true
  // The bars under the steps share one scale, so that the two panes can be compared by eye.
  const tokens = [...dialog.querySelectorAll('.steps li')].map(({ style }) => style.getPropertyValue('--tokens'))
  dialog.style.setProperty('--most', Math.max(1, ...tokens))
}
