name: vmgate
description: Tell what the vSphere Supervisor will do with the VM manifests of a change.

inputs:
  paths:
    description: Files and folders to judge, one a line.
    default: .
  base:
    description: A Git ref, a folder or `none`. By default it follows from the event.
    default: ""
  args:
    description: More options for both `vmgate check` and `vmgate plan`, split at white space.
    default: ""
  check-args:
    description: More options for `vmgate check` alone, such as `--fail-on warning`.
    default: ""
  changed:
    description: Whether to pass `--changed` for a pull request, which leaves out the old faults.
    default: "false"
  plan:
    description: Whether to write `vmgate plan` to the job summary, and to the comment.
    default: "true"
  comment:
    description: Whether to post one comment on the pull request, given `pull-requests` write.
    default: "false"
  comment-key:
    description: Tells apart the comments of one job that runs several times, as in a matrix.
    default: ""
  token:
    description: The token that posts the comment.
    default: ${{ github.token }}
  working-directory:
    description: Where vmgate runs and looks for its config.
    default: .

outputs:
  base:
    description: What the change was compared with.
    value: ${{ steps.base.outputs.base }}

# Inputs and event data reach the scripts as variables only: a branch name may hold shell code.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false

    - id: install
      name: Install vmgate
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # -P: no file of the repo being checked may stand in for a module.
        "$PYTHON" -P -m venv "$RUNNER_TEMP/vmgate"
        programs="$RUNNER_TEMP/vmgate/bin"
        [ -d "$programs" ] || programs="$RUNNER_TEMP/vmgate/Scripts"
        "$programs/python" -P -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH/../.."
        echo "vmgate=$programs/vmgate" >> "$GITHUB_OUTPUT"

    - id: programs
      name: Get Kustomize and Helm if they are missing
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        folder="$RUNNER_TEMP/vmgate-programs"
        mkdir -p "$folder"
        echo "$folder" >> "$GITHUB_PATH"
        # A repo may need neither, and vmgate reports a build that it cannot run.
        "$PYTHON" -P "$GITHUB_ACTION_PATH/../programs.py" "$folder" ||
          echo "::notice title=program-missing::Kustomize or Helm could not be downloaded. The log says why."

    - id: base
      name: Find the base
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GIVEN: ${{ inputs.base }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        BEFORE: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        has() { git rev-parse --quiet --verify "$1^{commit}" > /dev/null; }
        branch="${GITHUB_BASE_REF:-$DEFAULT_BRANCH}"
        if [ -n "$GIVEN" ]; then
          echo "base=${GIVEN//[$'\r\n']/}" >> "$GITHUB_OUTPUT"
          exit
        fi
        # A merge base needs history, which actions/checkout leaves out by default.
        if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
          git fetch --quiet --no-tags --unshallow origin "$(git rev-parse HEAD)"
        fi
        if [ -n "$QUEUE_BASE" ]; then
          base="$QUEUE_BASE"
        elif [ -z "$branch" ]; then
          base=HEAD
        elif [ "$GITHUB_EVENT_NAME" = push ] && [ "$GITHUB_REF" = "refs/heads/$branch" ]; then
          # The first push has no earlier commit, and a forced one may have dropped it.
          if has "$BEFORE"; then base="$BEFORE"; else base=none; fi
          if [ "$base" = none ] && [ -n "${BEFORE//0/}" ]; then
            echo "::warning title=base-not-found::Updates were not checked: the commit before the push is gone. To check them, run git fetch origin $BEFORE in an earlier step."
          fi
        else
          base="refs/remotes/origin/$branch"
          has "$base" || git fetch --quiet --no-tags origin "+refs/heads/$branch:$base"
        fi
        echo "base=$base" >> "$GITHUB_OUTPUT"

    - id: check
      name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        VMGATE: ${{ steps.install.outputs.vmgate }}
        BASE: ${{ steps.base.outputs.base }}
        PATHS: ${{ inputs.paths }}
        CHANGED: ${{ inputs.changed }}
        ARGS: ${{ inputs.args }} ${{ inputs.check-args }}
        COMMENT: ${{ inputs.comment }}
      run: |
        set -f
        if [ "$CHANGED" = true ] && [ -n "$GITHUB_BASE_REF" ]; then ARGS="--changed $ARGS"; fi
        words=($ARGS --)
        IFS=$'\n'
        words+=($PATHS)
        # GitHub shows ten annotations of each level, so the log gets the full report too.
        annotations="$RUNNER_TEMP/vmgate-annotations"
        : > "$annotations"
        formats=(--format text --format "github=$annotations")
        if [ "$COMMENT" = true ]; then
          report="$(mktemp "$RUNNER_TEMP/vmgate-findings.XXXXXX")"
          echo "report=$report" >> "$GITHUB_OUTPUT"
          formats+=(--format "markdown=$report")
        fi
        status=0
        "$VMGATE" check --base "$BASE" --color always "${formats[@]}" "${words[@]}" || status=$?
        grep '^::' "$annotations" || true
        # The summary serves where the comment is refused, as on a fork, or is cut short.
        [ "$COMMENT" != true ] || cat "$report" >> "$GITHUB_STEP_SUMMARY"
        exit "$status"

    - id: plan
      name: Write the plan to the job summary
      if: ${{ !cancelled() && inputs.plan == 'true' && steps.base.outcome == 'success' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        VMGATE: ${{ steps.install.outputs.vmgate }}
        BASE: ${{ steps.base.outputs.base }}
        PATHS: ${{ inputs.paths }}
        CHANGED: ${{ inputs.changed }}
        ARGS: ${{ inputs.args }}
      run: |
        set -f
        if [ "$CHANGED" = true ] && [ -n "$GITHUB_BASE_REF" ]; then ARGS="--changed $ARGS"; fi
        words=($ARGS --)
        IFS=$'\n'
        words+=($PATHS)
        report="$(mktemp "$RUNNER_TEMP/vmgate-plan.XXXXXX")"
        echo "report=$report" >> "$GITHUB_OUTPUT"
        # The verdict is the check's to give: only a plan that could not run fails this step.
        "$VMGATE" plan --base "$BASE" --format markdown "${words[@]}" > "$report" || [ $? = 1 ]
        cat "$report" >> "$GITHUB_STEP_SUMMARY"

    - id: comment
      name: Comment on the pull request
      if: ${{ !cancelled() && inputs.comment == 'true' && github.event.pull_request.number }}
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        VMGATE_TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        COMMIT: ${{ github.event.pull_request.head.sha }}
        KEY: ${{ github.workflow }}/${{ github.job }}/${{ inputs.comment-key }}
        FINDINGS: ${{ steps.check.outputs.report }}
        WITH_PLAN: ${{ inputs.plan }}
        PLAN: ${{ steps.plan.outputs.report }}
      run: |
        reports=("$FINDINGS")
        [ "$WITH_PLAN" != true ] || reports+=("$PLAN")
        "$PYTHON" -P "$GITHUB_ACTION_PATH/../comment.py" github "$KEY" "${reports[@]}" ||
          echo "::warning title=comment-not-posted::The report is in the job summary. The log says why it was not posted."
