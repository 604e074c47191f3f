# Judges the VM manifests of a merge request, and of each push to the default branch.
vmgate:
  image: python:3.13
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # GitLab tells new findings from old ones by the default branch's report.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_DEPTH: "0" # a merge base needs history
    VMGATE_REPO: "" # the Git URL of vmgate
    VMGATE_REV: HEAD
    VMGATE_ARGS: "" # more options and paths for `vmgate check` and `plan`, split at white space
    VMGATE_CHECK_ARGS: "" # more options for `vmgate check` alone, such as --fail-on warning
    VMGATE_CHANGED: "false" # whether to pass --changed for a merge request
    # A note on the merge request needs the masked CI variable VMGATE_TOKEN, with the scope `api`.
    VMGATE_COMMENT: "false"
  before_script:
    - |
      vmgate_home="$(mktemp -d)"
      git clone --quiet -- "${VMGATE_REPO:?set it to the Git URL of vmgate}" "$vmgate_home/source"
      git -C "$vmgate_home/source" checkout --quiet "$VMGATE_REV"
      python -P -m venv "$vmgate_home/venv"
      export PATH="$vmgate_home/venv/bin:$PATH"
      python -P -m pip install --quiet --disable-pip-version-check "$vmgate_home/source"
    - |
      # A repo may need neither program, and vmgate reports a build that it cannot run.
      python -P "$vmgate_home/source/hooks/programs.py" "$vmgate_home/venv/bin" ||
        echo "warning: Kustomize or Helm could not be downloaded" >&2
  script:
    - |
      base="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}}"
      if [ -z "$base" ]; then
        # Only a push has an earlier commit, and a forced one may have dropped it.
        base="$CI_COMMIT_BEFORE_SHA"
        [ "$CI_PIPELINE_SOURCE" = push ] || base=HEAD
        if ! git rev-parse --quiet --verify "$base^{commit}" > /dev/null; then
          case "$base" in *[1-9a-f]*)
            echo "warning: updates were not checked, since the commit before the push is gone; to check them, run git fetch origin $base first" >&2
          esac
          base=none
        fi
      fi
      set -f
      changed="" reports=""
      if [ -n "${CI_MERGE_REQUEST_IID:-}" ]; then
        if [ "$VMGATE_CHANGED" = true ]; then changed=--changed; fi
        if [ "$VMGATE_COMMENT" = true ]; then reports="$(mktemp -d)"; fi
      fi
      status=0
      vmgate check --base "$base" $changed --color always --format text \
        --format gitlab=vmgate-code-quality.json --format junit=vmgate-junit.xml \
        ${reports:+"--format=markdown=$reports/findings"} $VMGATE_CHECK_ARGS $VMGATE_ARGS || status=$?
      if [ -n "$reports" ]; then
        # The verdict is the check's to give, whatever becomes of the plan and the note.
        vmgate plan --base "$base" $changed --color always --format text \
          --format "markdown=$reports/plan" $VMGATE_ARGS || true
        COMMIT="${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}" \
          python -P "$vmgate_home/source/hooks/comment.py" gitlab "$CI_JOB_NAME" "$reports/findings" "$reports/plan" ||
          echo "warning: no note was posted; the findings and the plan are in this log" >&2
      fi
      (exit "$status")
  artifacts:
    when: always
    reports:
      codequality: vmgate-code-quality.json
      junit: vmgate-junit.xml
