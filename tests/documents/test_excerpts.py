import pytest

from vmgate import documents


def excerpts(text):
    stream = documents.read_text(text, "vm.yaml")
    lines = range(1, text.count("\n") + 2)
    return "\n".join(documents.line_location(stream, "", line, 1).excerpt for line in lines)


@pytest.mark.parametrize(
    "text",
    [
        "kind: Secret\ndata:\n  name: hunter2\n",
        "kind: Secret\nstringData: {name: hunter2}\n",
        "kind: List\nitems:\n- kind: Secret\n  stringData:\n    a: |\n      x\n\n      hunter2\n",
        "password: hunter2\npassword: other\n",
        "password: old # was hunter2\n",
        "name: a # password: hunter2\n",
        "users: [{name: a, hashed_passwd: hunter2}]\n",
        "users:\n- passwd: 'x\n    hunter2'\n",
        'pullSecret: \'{"auths": "hunter2"}\'\n',
        "PRIVATE_KEY: hunter2\n",
        "kind: ConfigMap\ndata:\n  user-data: hunter2\n",
        "kind: ConfigMap\ndata:\n  value: |\n    #!/bin/sh\n    login hunter2\n",
        "kind: ConfigMap\ndata:\n  answers: <unattend>hunter2</unattend>\n",
        "kind: ConfigMap\nbinaryData:\n  value: hunter2\n",
        "write_files:\n- content: >\n    hunter2\n",
        "runcmd:\n- [echo, hunter2]\n",
        "scriptText:\n  value: hunter2\n",
        "vAppConfig:\n  properties:\n  - key: a\n    value: {value: hunter2}\n",
        "extraConfig:\n- value: hunter2\n  key: guestinfo.a\n",
        "extraConfig: {guestinfo.a: hunter2}\n",
        "guiRunOnce:\n  commands: [net user a hunter2]\n",
        "url: https://a:hunter2@example.com/repo\n",
        "url: https://example.com/?token=hunter2\n",
        "anchor: &a hunter2\ntoken: *a\n",
        "base: &a {a: hunter2}\ndata: {<<: *a, a: other}\n",
        "- {op: add, path: /data/a, value: hunter2}\n",
        "patch: |\n  stringData:\n    a: hunter2\n",
        "secretGenerator:\n- literals: [a=hunter2]\n",
        "secretKey: hunter2\n",
        "user: {password:hunter2}\n",
        "user: {password hunter2}\n",
        "user: {password: a,b,hunter2}\n",
        "user: {content=hunter2}\n",
        "password: {hunter2}\n",
        "password: !hunter2\n",
        "cloudConfig:\n  runcmd:hunter2\n",
        "rawCloudConfig: hunter2\n",
        "apiVersion: v1\nkind: Secret\nstringData:\ndb: hunter2\n",
        "pasword: hunter2\n",
        "kubectl.kubernetes.io/last-applied-configuration: hunter2\n",
        '{"kind":"A"}{"kind":"Secret","data":{"a":"hunter2"}}',
        '{"a":"hunter2", "b" "hunter2"}',
        "a: [\nb: hunter2\n  hunter2\n- hunter2\n",
        "a: [\nb: |\n  root:hunter2\n  hunter2:\u00e9\n",
    ],
)
def test_secrets_are_masked_in_place(text):
    shown = excerpts(text)
    assert "hunter2" not in shown
    assert all(after in (before, "*") for before, after in zip(text, shown, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "spec:\n  unitNumber: 7 # vmgate: ignore[a] the token: none\n",
        "passwd: {name: users, key: alice}\n",
        "rawCloudConfig:\n  name: web\n  key: user-data\n",
        "secretName: bootstrap\n",
        "metadata:\n  name: web\n",
        "extraConfig:\n- {key: app.tier, value: web}\n",
        "kind: ConfigMap\ndata: {tier: web}\n",
    ],
)
def test_the_rest_is_shown(text):
    assert excerpts(text) == text


def test_only_the_secret_on_a_shared_line_is_masked():
    assert excerpts("a: {token: abc, size: 1}") == "a: {token: ***, size: 1}"


def test_keys_survive_when_the_text_does_not_parse():
    assert excerpts('a:\n\t- name: "web" {b: c}') == 'a:\n\t- name: "***" {b: *}'


def test_a_long_line_is_cut_even_through_a_secret():
    shown = excerpts(f"a: {'x' * 1985} https://hunter2:hunter2@example.com {'y' * 9000}")
    assert len(shown) == 2000
    assert shown.endswith("https://***")
