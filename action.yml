name: wirebench
description: Measures a browser stack's pull request against its base, and adds each release to its history

inputs:
  stack:
    description: The id of your stack in the config file
    required: true
  config:
    description: The config file, from the root of the repository
    default: wirebench.config.ts
  build:
    description: The shell command that builds a checkout
    default: npm ci && npm run build --if-present
  tasks:
    description: As for --tasks
    default: all
  history-branch:
    description: The branch that holds the history, for GitHub Pages to serve
    default: gh-pages
  token:
    description: Needs pull-requests write to comment, and contents write to add a release
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - name: Install wirebench
      shell: bash
      run: cd "$GITHUB_ACTION_PATH" && node cli/bootstrap.js

    - name: Build
      shell: bash
      env:
        BUILD: ${{ inputs.build }}
        BASE: ${{ github.event.pull_request.base.sha }}
      run: |
        bash -ec "$BUILD"
        if [ -n "$BASE" ]; then
          git fetch --quiet origin "$BASE"
          git worktree add --quiet --detach "$RUNNER_TEMP/wirebench-base" "$BASE"
          cd "$RUNNER_TEMP/wirebench-base" && bash -ec "$BUILD"
        fi

    # One run holds both builds, so that they take turns on one machine.
    - name: Measure
      shell: bash
      env:
        STACK: ${{ inputs.stack }}
        CONFIG: ${{ inputs.config }}
        TASKS: ${{ inputs.tasks }}
        BASE: ${{ github.event.pull_request.base.sha }}
        RELEASE: ${{ github.event.release.tag_name }}
      run: |
        [ -f "$CONFIG" ] || { echo "::error::$CONFIG does not exist. \"wirebench init\" writes one."; exit 2; }
        # Beside the user's config, so that its relative paths keep their meaning.
        wrapper="$(dirname "$CONFIG")/wirebench-action.config.ts"
        trap 'rm -f "$wrapper"' EXIT
        cat > "$wrapper" <<CODE
        import { dirname, join, relative, resolve } from 'node:path'
        import own from $(node -p 'JSON.stringify(path.resolve(process.env.CONFIG))')
        const { STACK, CONFIG, BASE, RELEASE, RUNNER_TEMP } = process.env
        const mine = own.stacks?.find(({ id }) => id === STACK)
        if (!mine?.command && !mine?.cli && !mine?.checkout)
          throw new Error('The stack ' + STACK + ' must run the build of this repository. Give it a command, a cli or a checkout in ' + CONFIG)
        // A stack with a checkout takes its version from there.
        const labelled = RELEASE && !mine?.checkout ? { ...mine, version: RELEASE } : mine
        const stacks = (own.stacks ?? []).map((one) => (one === mine ? labelled : one))
        const folder = relative('.', resolve(dirname(CONFIG), mine?.checkout ?? '.'))
        const checkout = join(RUNNER_TEMP, 'wirebench-base', folder)
        if (BASE) stacks.push({ id: STACK + '-base', extends: STACK, checkout })
        export default { ...own, stacks }
        CODE
        node "$GITHUB_ACTION_PATH/cli/wirebench.js" agentic --config "$wrapper" --stacks "${BASE:+$STACK-base,}$STACK" \
          --tasks "$TASKS" --output "$RUNNER_TEMP/wirebench"

    - name: Compare and comment
      if: github.event_name == 'pull_request'
      shell: bash
      env:
        STACK: ${{ inputs.stack }}
        GH_TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ github.event.pull_request.html_url }}
        # A fork's token cannot comment.
        MAY_COMMENT: ${{ github.event.pull_request.head.repo.full_name == github.repository }}
      run: |
        output="$RUNNER_TEMP/wirebench"
        verdict=0
        node "$GITHUB_ACTION_PATH/cli/wirebench.js" compare "$output" "$output" --pair "$STACK-base=$STACK" || verdict=$?
        if [ -f "$output/compare.md" ]; then
          cat "$output/compare.md" >> "$GITHUB_STEP_SUMMARY"
          if [ "$MAY_COMMENT" = true ]; then
            gh pr comment "$PULL_REQUEST" --body-file "$output/compare.md"
          fi
        fi
        exit "$verdict"

    - name: Add the release to the history
      if: github.event_name == 'release'
      shell: bash
      env:
        BRANCH: ${{ inputs.history-branch }}
        GH_TOKEN: ${{ inputs.token }}
        RELEASE: ${{ github.event.release.tag_name }}
      run: |
        remote="$(git remote get-url origin)"
        site="$RUNNER_TEMP/wirebench-history"
        # A push that another release overtakes starts again from that one, so neither is lost.
        for _ in 1 2 3 4 5; do
          rm -rf "$site"
          git init --quiet "$site"
          git -C "$site" config credential.helper '!gh auth git-credential'
          if git -C "$site" fetch --quiet --depth 1 "$remote" "$BRANCH"; then git -C "$site" checkout --quiet FETCH_HEAD; fi
          node "$GITHUB_ACTION_PATH/cli/wirebench.js" history "$RUNNER_TEMP/wirebench" --output "$site"
          git -C "$site" add history history.json history.html badges
          git -C "$site" -c user.name=wirebench -c user.email=wirebench@users.noreply.github.com commit --quiet -m "Measure $RELEASE"
          git -C "$site" push --quiet "$remote" "HEAD:refs/heads/$BRANCH" && exit 0
        done
        exit 1
