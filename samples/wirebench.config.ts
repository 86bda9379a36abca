// agentic.sample.json shows the format of a run with a real model, and nothing about a stack: it got 0 of 3.
// To make it again, convert HuggingFaceTB/SmolLM2-1.7B-Instruct to GGUF and quantise it to Q4_0. Use a llama.cpp that was built
// for your CPU, as conda-forge's has no AVX. The model's own chat template leaves tools out, so this folder has another. Run here:
//
//   llama-server -m model.gguf --alias SmolLM2-1.7B-Instruct -c 8192 -np 1 --jinja --chat-template-file smollm2-tools.jinja &
//   AGENTIC_TEMPERATURE=0 AGENTIC_MAX_OUTPUT_TOKENS=128 node ../cli/wirebench.js agentic --sample \
//     --base-url localhost:8080 --model SmolLM2-1.7B-Instruct --agents claude-code-cli,codex-cli,chat-loop \
//     --stacks chrome-devtools-slim --tasks restricted-figure --runs 1 --max-turns 4 --task-timeout 1800

// The stack of the sample. Its three tools fit beside Codex's own prompt in SmolLM2's context of 8,192 tokens.
export default { stacks: [{ id: 'chrome-devtools-slim', extends: 'chrome-devtools', args: ['--slim'] }] }
