export { publish } from './publish.ts'
export { detectionSchema as schema } from './schema.ts'
export { section } from './section.ts'
export { sideOf } from './side.ts'
