// Once this is loaded, stacks keep what they compile, which takes a quarter off each start. A real command's stacks start
// cold, as users' do.
import { Scope } from '../../setup/process/scope.ts'

const { env } = Object.getOwnPropertyDescriptors(Scope.prototype)

Scope.prototype.env = function (home) {
  const { NODE_COMPILE_CACHE } = process.env
  return { ...env.value.call(this, home), ...(NODE_COMPILE_CACHE && { NODE_COMPILE_CACHE }) }
}
