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
    VMGATE_ARGS: "" # more options and paths for `vmgate check`, split at white space
  before_script:
    - |
      vmgate_home="$(mktemp -d)"
      git clone --quiet -- "${VMGATE_REPO:?set it to the Git URL of vmgate}" "$vmgate_home/source"
      git -C "$vmgate_home/source" checkout --quiet "$VMGATE_REV"
      python -P -m venv "$vmgate_home/venv"
      export PATH="$vmgate_home/venv/bin:$PATH"
      python -P -m pip install --quiet --disable-pip-version-check "$vmgate_home/source"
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
      vmgate check --base "$base" --color always --format text \
        --format gitlab=vmgate-code-quality.json --format junit=vmgate-junit.xml $VMGATE_ARGS
  artifacts:
    when: always
    reports:
      codequality: vmgate-code-quality.json
      junit: vmgate-junit.xml
