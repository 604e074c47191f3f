"""The comment and the note, from the real steps of both jobs to a mock of each API."""

import sys

import pytest
from markdown_it import MarkdownIt

from hooks import comment
from tests.hooks.hosts import BOT, PERSON, TOKEN
from tests.hooks.project import CONFIG, PATH, ROOT, vm
from tests.hooks.runners import JOB, Job, run_gitlab
from tests.support.repos import commit, git, write

HEAD = "c0ffee" * 6 + "c0ff"
# It writes each Markdown report at once, for the tests that are not about their content.
QUICK_VMGATE = """
    #!/bin/sh
    for word; do
      case "$word" in
        markdown) echo "report of $1" ;;
        *markdown=*) echo "report of $1" > "${word#*markdown=}" ;;
      esac
    done
    echo "text of $1" >&2
    [ "$1" = plan ] || exit "$VERDICT"
    """


class GitHub:
    def __init__(self, repo, temp, host):
        self.repo, self.temp = repo, temp
        self.variables = {
            "GITHUB_API_URL": f"{host.url}/github",
            "GITHUB_GRAPHQL_URL": f"{host.url}/github/graphql",
            "GITHUB_SERVER_URL": host.url,
            "GITHUB_REPOSITORY": "team/vms",
            "GITHUB_RUN_ID": "9",
        }
        self.inputs = {"base": "main", "comment": "true"}
        self.vmgate = None

    def run(self, name="vms", args="", token=TOKEN, number="7", **variables):
        job = Job(self.repo, self.temp)
        job.context |= {f"inputs.{key}": value for key, value in self.inputs.items()}
        job.context |= {
            "inputs.check-args": args,
            "github.token": token,
            "github.job": name,
            "github.event.pull_request.number": number,
            "github.event.pull_request.head.sha": HEAD,
        }
        if self.vmgate:
            job.context["steps.install.outputs.vmgate"] = str(self.vmgate)
        return job.run_all(["base", "check", "plan", "comment"], **self.variables | variables)

    def has_fallen_back(self, done):
        summary = (self.temp / "summary").read_text()
        return "::warning" in done.stdout and summary == "report of check\nreport of plan\n"

    def keep_default(self):
        del self.inputs["comment"]


class GitLab:
    def __init__(self, repo, temp, host):
        self.repo = repo
        (temp / "source").symlink_to(ROOT)
        self.variables = {
            "vmgate_home": str(temp),
            "TMPDIR": str(temp),
            "VMGATE_COMMENT": "true",
            "CI_API_V4_URL": f"{host.url}/gitlab",
            "CI_COMMIT_SHA": HEAD,
            "CI_JOB_URL": f"{host.url}/team/vms/-/jobs/9",
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": "main",
            "CI_MERGE_REQUEST_PROJECT_ID": "5",
            "CI_PIPELINE_ID": "9",
        }
        self.vmgate = None

    def run(self, name="vms", args="", token=TOKEN, number="7", **variables):
        return run_gitlab(
            self.repo,
            JOB["script"],
            PATH=f"{self.vmgate.parent}:{PATH}" if self.vmgate else PATH,
            CI_JOB_NAME=name,
            CI_MERGE_REQUEST_IID=number,
            VMGATE_CHECK_ARGS=args,
            VMGATE_TOKEN=token,
            **self.variables | variables,
        )

    def has_fallen_back(self, done):
        return all(text in done.stderr for text in ("text of check", "text of plan", "no note"))

    def keep_default(self):
        del self.variables["VMGATE_COMMENT"]


@pytest.fixture(params=[GitHub, GitLab])
def ci(request, tmp_path, host):
    """A job whose check fails, with a stand-in for vmgate."""
    program = write(tmp_path, {"bin/vmgate": QUICK_VMGATE}) / "bin/vmgate"
    program.chmod(0o755)
    (tmp_path / "repo").mkdir()
    job = request.param(tmp_path / "repo", tmp_path, host)
    job.vmgate = program
    job.variables["VERDICT"] = "1"
    return job


only_github = pytest.mark.parametrize("ci", [GitHub], indirect=True)


def bodies(host):
    return [body for _, body in host.comments]


def test_one_comment_follows_the_real_check_and_plan(ci, host):
    ci.vmgate = None
    git(commit(ci.repo, CONFIG), "switch", "--quiet", "--create", "topic")
    commit(ci.repo, {"web.yaml": vm(power="Sideways"), "db.yaml": vm("db")})
    done = ci.run(args="--fail-on warning")
    assert done.returncode == 1, done.stderr
    [body] = bodies(host)
    findings, plan = body.split("### vmgate plan")
    assert findings.startswith("<!-- vmgate ")
    assert "`web.yaml:10:15`" in findings
    assert "db" in plan
    assert plan.endswith(f"/9) for commit {HEAD}")

    commit(ci.repo, {"web.yaml": vm()})
    assert ci.run().returncode == 0
    [body] = bodies(host)
    assert "no errors" in body
    assert "Sideways" not in body

    assert ci.run(args="--no-such-option").returncode == 2
    [body] = bodies(host)
    assert "vmgate check could not run" in body
    assert "no errors" not in body


def test_it_updates_only_its_own_comment_on_whichever_page(ci, host):
    ci.run()
    [(_, ours)] = host.comments
    others = [(PERSON, ours), (None, ours), (BOT, f"> {ours}"), *[(BOT, "other")] * 230]
    host.comments = [*others, (BOT, f"{ours} of an earlier commit")]
    ci.run()
    assert host.comments == [*others, (BOT, ours)]
    host.comments = others.copy()
    ci.run()
    assert host.comments == [*others, (BOT, ours)]


def test_each_job_has_a_comment_of_its_own(ci, host):
    for name in ("vms: [a --> b]", "vms", "vms"):
        ci.run(name)
    assert [body.split("\n")[0].count("-->") for body in bodies(host)] == [1, 1]


def test_an_earlier_run_that_ends_last_leaves_the_comment_alone(ci, host):
    ci.run(GITHUB_RUN_ID="10", CI_PIPELINE_ID="10")
    later = host.comments.copy()
    done = ci.run()
    assert (done.returncode, host.comments) == (1, later)
    assert "has the report of a later run" in done.stdout
    ci.run(GITHUB_RUN_ID="11", CI_PIPELINE_ID="11")
    [body] = bodies(host)
    assert "<!-- run 11 -->" in body


def test_both_comments_of_two_first_runs_are_updated(ci, host):
    ci.run()
    [(_, ours)] = host.comments
    host.comments = [(BOT, f"{ours} of an earlier commit")] * 2
    ci.run()
    assert bodies(host) == [ours, ours]


@only_github
def test_a_key_tells_the_runs_of_one_job_apart(ci, host):
    for key in ("prod-eu", "prod", "prod"):
        ci.inputs["comment-key"] = key
        ci.run()
    assert len(host.comments) == 2


@only_github
def test_without_the_plan(ci, host):
    ci.inputs["plan"] = "false"
    ci.run()
    [body] = bodies(host)
    assert "report of check" in body
    assert "plan" not in body


def test_nothing_is_posted_by_default_or_without_a_pull_request(ci, host):
    assert ci.run(number="").returncode == 1
    ci.keep_default()
    done = ci.run()
    assert (done.returncode, host.requests) == (1, [])
    assert "warning" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("request_number", "answer", "reason", "verdict"),
    [
        (1, (401, {}, {}), "HTTP 401; the token may lack", 0),
        (1, (200, {"errors": []}, {}), "unexpected form", 0),
        (2, (404, {}, {}), "HTTP 404", 1),
        (2, (502, b"<html>", {}), "HTTP 502", 0),
        (2, (200, b"<html>", {}), "failed", 0),
        (2, (None, b"", {}), "failed", 0),
        (3, (403, {}, {}), "HTTP 403; the token may lack", 0),
        (3, (403, {}, {}), "HTTP 403", 1),
        (3, (500, {}, {}), "HTTP 500", 0),
        (3, (302, {}, {"Location": "/elsewhere"}), "HTTP 302", 0),
    ],
)
def test_a_refusal_keeps_the_verdict_and_the_report(
    ci, host, request_number, answer, reason, verdict
):
    host.overrides[request_number] = answer
    done = ci.run(VERDICT=str(verdict))
    assert (done.returncode, len(host.requests), host.comments) == (verdict, request_number, [])
    assert ci.has_fallen_back(done)
    assert reason in done.stderr
    assert TOKEN not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"token": ""}, "VMGATE_TOKEN is not set"),
        ({"token": f"{TOKEN}\nmore"}, "VMGATE_TOKEN is not one line"),
        ({"GITHUB_API_URL": "", "CI_API_V4_URL": ""}, "_URL is not set"),
    ],
)
def test_no_request_is_made_without_a_token_and_an_address(ci, host, settings, reason):
    done = ci.run(VERDICT="0", **settings)
    assert (done.returncode, host.requests) == (0, [])
    assert ci.has_fallen_back(done)
    assert reason in done.stderr
    assert TOKEN not in done.stdout + done.stderr


def test_there_is_no_default_host():
    assert "://" not in (ROOT / "hooks/comment.py").read_text()


def test_the_token_is_in_no_command(ci, host):
    done = ci.run(SHELLOPTS="xtrace")
    assert len(host.comments) == 1
    assert "comment.py" in done.stderr
    assert TOKEN not in done.stdout + done.stderr + bodies(host)[0]


@only_github
def test_two_full_reports_fit_in_one_comment(ci, host, tmp_path):
    script = "import sys\ntext = f'{sys.argv[1]} →\\n'.encode() * 9000\n"
    script += "file = [word[9:] for word in sys.argv if word.startswith('markdown=')]\n"
    script += "open(file[0] if file else 1, 'wb').write(text)"
    ci.vmgate.write_text(f"#!{sys.executable}\n{script}", encoding="utf-8")
    ci.run()
    [body] = bodies(host)
    assert 65_400 < len(body) <= 65_536
    assert body.count("not shown, for length") == 2
    assert min(body.count("check →"), body.count("plan →")) > 4000


def test_a_short_report_leaves_its_room_to_the_other():
    short, long = comment.fitted(["short", "line\n" * 1000], 1000)
    assert short == "short"
    assert 990 < len(long) <= 995


def test_a_cut_leaves_nothing_open():
    block = "<details><summary>web</summary>\n\n````text\n```\n<details>\n````\n\n</details>\n\n"
    report = block * 4
    for room in range(60, len(report)):
        text = comment.shortened(report, room)
        html = MarkdownIt().render(text)
        assert len(text) <= room
        assert html.count("<details>") == html.count("</details>")
        assert html.endswith("<p>The rest is not shown, for length. The job has it all.</p>\n")
