export const said = ({ findings }) => findings.map(({ text }) => text).join('\n')
export const blockOf = ({ blocks }, kind) => blocks.find((block) => block.kind === kind)
export const scoresOf = ({ scorecards }, stack, measure) =>
  scorecards.find((card) => card.stack === stack).scores.filter((score) => score.measure === measure)
