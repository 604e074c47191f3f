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
  plan:
    description: Whether to write `vmgate plan` to the job summary.
    default: "true"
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
        ARGS: ${{ inputs.args }} ${{ inputs.check-args }}
      run: |
        set -f
        words=($ARGS --)
        IFS=$'\n'
        words+=($PATHS)
        # GitHub shows ten annotations of each level, so the log gets the full report too.
        annotations="$RUNNER_TEMP/vmgate-annotations"
        : > "$annotations"
        status=0
        "$VMGATE" check --base "$BASE" --color always --format text --format "github=$annotations" \
          "${words[@]}" || status=$?
        grep '^::' "$annotations" || true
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
        ARGS: ${{ inputs.args }}
      run: |
        set -f
        words=($ARGS --)
        IFS=$'\n'
        words+=($PATHS)
        # The verdict is the check's to give: only a plan that could not run fails this step.
        "$VMGATE" plan --base "$BASE" --format markdown "${words[@]}" >> "$GITHUB_STEP_SUMMARY" || [ $? = 1 ]
