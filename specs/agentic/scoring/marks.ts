// The marks that model families and their chat templates put around a reply.

const THOUGHT = '(?:[a-z]{2,8}:)?(?:think|thinking|thought|reasoning|reflection|analysis|scratchpad)'
const OPENS = String.raw`<${THOUGHT}>|\[THINK\]|◁think▷|<\|(?:begin_of_thought|START_THINKING)\|>|<\|channel>|<\|channel\|>analysis|<\|inner_prefix\|>`
const CLOSES = String.raw`</${THOUGHT}>|\[/THINK\]|◁/think▷|<\|(?:end_of_thought|END_THINKING)\|>|<channel\|>|<\|channel\|>final|assistantfinal|<\|inner_suffix\|>|\.\.\.done thinking\.|\[BEGIN FINAL RESPONSE\]`
const REASONING = new RegExp(`${OPENS}|(${CLOSES})`, 'gi')
// </s> also closes a struck-out price in HTML, so it counts only where a turn could end.
const END_OF_TURN =
  /<[|｜](?:im_end|eot_id|eot|eom_id|end|return|endoftext|end_of_text|end_of_turn|end▁of▁sentence|END_OF_TURN_TOKEN|user)[|｜]>|<(?:end_of_turn|eos|seed:eos|turn\|)>|\[(?:\|endofturn\||end of text|END FINAL RESPONSE)\]|\[e~\[|<\|(?:im_start|start|start_header_id)\|>user|<start_of_turn>user|<\/s>(?=\s{0,9}(?:$|<\/?s>|<pad>|\[INST\]))/
const TEMPLATE =
  /<\|(?:im_start|start|start_header_id)\|>assistant|<start_of_turn>model|<[|｜][\w▁]{1,40}[|｜]>|<\/?(?:pad|response|output|b|i|em|strong|code|p)>|【[^【】]{0,40}†[^【】]{0,80}】|^ {0,3}```[a-z]{0,12}$/gm
const TOOL_CALL =
  /<\/?(?:[a-z]{2,8}:)?tool_call>|<function[= ]|<invoke |\[TOOL_CALLS\]|\[TOOL_REQUEST\]|<\|python_tag\|>|<[|｜]tool[_▁]call|\bto=functions\.|```tool_code|\bAction Input:|^[\s`[]{0,9}[a-z]{1,20}_\w{1,40}\(.{0,500}\)[\s`\]]{0,9}$|"name"\s*:\s*"[^"]+"\s*,\s*"(?:arguments|parameters)"/

/** What the model said to the user in its own turn. */
export function spokenPart(reply: string): { text: string; callsTool: boolean } {
  const turn =
    dropReasoning(reply)
      .split(END_OF_TURN)
      .find((part) => part.trim()) ?? ''
  return {
    text: turn.replaceAll(TEMPLATE, (mark) => (mark.endsWith('_box|>') ? mark : '')).trim(),
    callsTool: TOOL_CALL.test(turn),
  }
}

function dropReasoning(reply: string): string {
  let kept = ''
  /** Where the text that is no reasoning resumed, or null inside reasoning. */
  let from: number | null = 0
  for (const { 0: tag, 1: closes, index } of reply.matchAll(REASONING)) {
    if (from !== null) kept = closes ? '' : kept + reply.slice(from, index)
    from = closes ? index + tag.length : null
  }
  return from === null ? kept : kept + reply.slice(from)
}
