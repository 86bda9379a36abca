// Runs in history.html. A board's filters and order are kept in the address, as #board-1?set=forms&sort=3.
for (const board of document.querySelectorAll('.board')) {
  const selects = [...board.querySelectorAll('select')]
  const heads = [...board.querySelectorAll('thead th')]
  const opening = Object.fromEntries(selects.map(({ name, value }) => [name, value]))
  let column = 2
  let reversed = false

  const remember = () => {
    const state = new URLSearchParams(selects.map(({ name, value }) => [name, value]))
    state.set('sort', reversed ? -column : column)
    history.replaceState(null, '', `#${board.id}?${state}`)
    draw(board, column, reversed)
  }
  const recall = () => {
    const [id, query] = location.hash.slice(1).split('?')
    if (id !== board.id) return
    const state = new URLSearchParams(query)
    for (const select of selects) {
      select.value = state.get(select.name) ?? opening[select.name]
      if (select.selectedIndex < 0) select.value = opening[select.name]
    }
    const sort = Number(state.get('sort'))
    ;[column, reversed] = heads[Math.abs(sort)]?.querySelector('button') ? [Math.abs(sort), sort < 0] : [2, false]
    draw(board, column, reversed)
    board.scrollIntoView()
  }

  board.addEventListener('change', remember)
  for (const head of heads)
    head.querySelector('button')?.addEventListener('click', () => {
      ;[column, reversed] = [head.cellIndex, head.cellIndex === column && !reversed]
      remember()
    })
  addEventListener('hashchange', recall)
  recall()
}

function draw(board, column, reversed) {
  const chosen = [...board.querySelectorAll('select')]
  const view = [...board.querySelectorAll('template')].find(({ dataset }) =>
    chosen.every(({ name, value }) => dataset[name] === value),
  )
  const rows = view ? [...view.content.cloneNode(true).children] : []
  board.querySelector('[role=status]').textContent = view?.dataset.title ?? 'No task of that set needs that ability.'
  rows.sort((a, b) => order(a.cells[column].dataset, b.cells[column].dataset, reversed ? -1 : 1))
  // The rank is that of the column by which the rows are sorted.
  for (const { cells } of rows) cells[0].textContent = cells[column].dataset.place ?? cells[0].textContent
  board.querySelector('tbody').replaceChildren(...rows)
  for (const head of board.querySelectorAll('thead th'))
    head.ariaSort = head.cellIndex === column ? (reversed ? 'descending' : 'ascending') : null
}

/** What has no rank stays last in both directions. */
function order(a, b, sign) {
  if (a.rank === undefined) return sign * a.value.localeCompare(b.value)
  return !a.rank - !b.rank || !a.value - !b.value || sign * (a.rank - b.rank || a.value - b.value)
}
