export { publish } from './publish.ts'
export { agenticSchema as schema } from './schema.ts'
export { section } from './section.ts'
export { sideOf } from './side.ts'
