import { installStack } from '../../../setup/stacks/install.ts'
import { builtInStacks, furtherStacks } from '../../../setup/stacks/table.ts'

export async function install(settings) {
  for (const stack of [...builtInStacks.map((define) => define(settings)), ...furtherStacks]) {
    if (!stack.unavailable) await installStack(stack, settings)
  }
}
