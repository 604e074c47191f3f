"""Model-written user data, each with the topics that vmgate must find in it."""

CONFIG = "#cloud-config\n"
JINJA = "## template: jinja\n" + CONFIG
MIME = 'Content-Type: multipart/mixed; boundary="B"\nMIME-Version: 1.0\n\n--B\n{}\n--B--\n'
BODY = "timezone: UTC\n"

TEXTS = [
    *(
        (header + BODY, [])
        for header in (CONFIG, "\n  " + CONFIG, "#Cloud-Config\r\n", CONFIG + "---\n", JINJA)
    ),
    ("#!/bin/sh\ndocker ps --format '{{.Names}}'\n", []),
    *(
        (header + BODY, ["first-line"])
        for header in (
            *("", "# cloud-config\n", "---\n" + CONFIG, "# ours\n" + CONFIG, "\ufeff" + CONFIG),
            *("##template: jinja\n" + CONFIG, "\n" + JINJA, "## template: jinja\n"),
        )
    ),
    *(
        (CONFIG + body + "\n", ["yaml"])
        for body in (
            *("users:\n  - name: a\n   shell: b", "runcmd:\n\t- a", "a: b\n---\nc: d", "- a"),
            *("hostname: {{ name }}", "password: *x", "password: !x", "password: @x", "a: =", "a"),
            *("hostname: 'a", "runcmd: [a", "final_message: 2030-13-45", "a: b: c", "<<: a"),
            *("runcmd:\n- [ -f /x ] || touch /x", "runcmd: [[curl, http://a/b?c]]", "a: \x01"),
        )
    ),
    (CONFIG + "runcmd: [a]\nruncmd: [b]\n", ["duplicate-key"]),
    *(
        (CONFIG + body + "\n", ["wrong-type"])
        for body in (
            *("runcmd:\n- echo a: b", "runcmd: a", "bootcmd: [true]", "packages: a"),
            *("package_update: always", "ssh_authorized_keys: a", "write_files: {path: /x}"),
            *("users: [{name: a, lock_passwd: 'false'}]", "ntp: {servers: a}", "timezone: 1"),
        )
    ),
    (CONFIG + "users: [{name: a, authorized_keys: [k]}]\n", ["unknown-key"]),
    (CONFIG + "write_files: [{pth: /x}]\n", ["unknown-key"]),
    (CONFIG + "write_files: [{content: x}]\n", ["missing-key"]),
    (CONFIG + "write_files: [{path: /x, permissions: 600}]\n", ["decimal-permissions"]),
    (CONFIG + "users:\n- &a {name: a, shell: /bin/sh}\n- {<<: *a, name: b}\n", []),
    (CONFIG + "mounts: [[/dev/sdb, /data]]\nntp: {enabled: true}\nruncmd: [[ls, -l], a]\n", []),
    (JINJA + "hostname: {{ ds.meta_data.hostname }}\nfqdn: {{ local_hostname | lower }}\n", []),
    (JINJA + "{% set x = 'a' %}\nhostname: {{ x }}\n", ["not-checked"]),
    (JINJA + "hostname: {{ x | default('a') }}\n", []),
    (JINJA + "hostname: {{ name }}\n", ["jinja-variable"]),
    (JINJA + "hostname: {{ v1.name }}\n", ["jinja-variable"]),
    (JINJA + "runcmd: {{ v1.local_hostname }}\npackages: a\n", ["wrong-type"]),
    *(
        (JINJA + f"runcmd:\n- echo {braces}\n", ["jinja-syntax"])
        for braces in ("{{.Names}}", "{{ $x }}", "${#a[@]}", "{% if a %}", "{{ a.b }}", "{{ 1|b }}")
    ),
    (CONFIG + "runcmd:\n- echo {{ v1.local_hostname }}\n", ["unrendered"]),
    (MIME.format("Content-Type: text/cloud-config\n\n" + BODY), []),
    (MIME.format("Content-Type: text/plain\n\n" + BODY), ["first-line"]),
    (MIME.format("Content-Type: text/cloud-config\n\na: b: c\n"), ["yaml"]),
    (MIME.format("\n" + CONFIG + BODY).replace("MIME-Version: 1.0\n", ""), ["first-line"]),
]
