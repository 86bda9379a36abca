/**
 * Groups tasks into the units that are independent of each other. A task with no family is a unit by itself. The paired
 * tests do this themselves, given the family as the third member of each pair.
 */
export function byFamily<Task>(tasks: Task[], familyOf: (task: Task) => string | undefined): Task[][] {
  return [...Map.groupBy(tasks, (task, index) => familyOf(task) ?? index).values()]
}
