"""The keys of a cloud-config and their types, as of cloud-init 26.2.

Every top-level key is here. Below the top, the table has the settings that most VMs use.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Allowed(NamedTuple):
    """What may stand at one place. Without `keys`, a mapping may have any."""

    types: tuple[str, ...]
    items: "Allowed | None" = None
    keys: "Mapping[str, Allowed] | None" = None
    needs_one_of: tuple[str, ...] = ()


def _all(shape: Allowed, names: str) -> dict[str, Allowed]:
    return dict.fromkeys(names.split(), shape)


def _list(items: Allowed) -> Allowed:
    return Allowed(("a list",), items)


def _mapping(keys: Mapping[str, Allowed], *needs_one_of: str) -> Allowed:
    return Allowed(("a mapping",), None, keys, needs_one_of)


def _either(*shapes: Allowed) -> Allowed:
    return Allowed(
        tuple(name for shape in shapes for name in shape.types),
        next((shape.items for shape in shapes if shape.items), None),
        next((shape.keys for shape in shapes if shape.keys), None),
        tuple(name for shape in shapes for name in shape.needs_one_of),
    )


TEXT, BOOLEAN, NUMBER = Allowed(("text",)), Allowed(("a boolean",)), Allowed(("a number",))
LIST, MAPPING, ANYTHING = Allowed(("a list",)), Allowed(("a mapping",)), Allowed(())
TEXTS = _list(TEXT)
# cloud-init's schema wants text in these two places, but its modules take a number as well.
WORDS = _list(_either(TEXT, NUMBER))
PERMISSIONS = _either(TEXT, NUMBER)

_USER_KEYS = {
    **_all(TEXT, "name expiredate gecos homedir inactive shell snapuser passwd hashed_passwd"),
    **_all(TEXT, "plain_text_passwd primary_group selinux_user"),
    **_all(BOOLEAN, "lock_passwd no_create_home no_log_init no_user_group create_groups"),
    **_all(BOOLEAN, "ssh_redirect_user system"),
    **_all(TEXTS, "doas ssh_authorized_keys ssh_import_id"),
    "groups": _either(TEXT, TEXTS, MAPPING),
    "sudo": _either(TEXT, TEXTS, BOOLEAN),
    "uid": _either(NUMBER, TEXT),
}
_DASHED_USER_KEYS = {key.replace("_", "-"): key for key in _USER_KEYS if "_" in key}
_USER = _mapping(
    _USER_KEYS | {dashed: _USER_KEYS[key] for dashed, key in _DASHED_USER_KEYS.items()},
    "name",
    "snapuser",
)
_FILE = _mapping(
    {
        **_all(TEXT, "path content owner encoding"),
        **_all(BOOLEAN, "append defer"),
        "permissions": PERMISSIONS,
        "source": _mapping({"uri": TEXT, "headers": MAPPING}, "uri"),
    },
    "path",
)
_FILE_SYSTEM = _mapping(
    {
        **_all(TEXT, "label filesystem device replace_fs"),
        **_all(_either(TEXT, TEXTS), "extra_opts cmd"),
        "partition": _either(TEXT, NUMBER),
        "overwrite": BOOLEAN,
    }
)
_APT = {
    **_all(TEXT, "add_apt_repo_match sources_list conf proxy http_proxy https_proxy ftp_proxy"),
    **_all(LIST, "disable_suites primary security"),
    **_all(MAPPING, "debconf_selections sources"),
    **_all(BOOLEAN, "preserve_sources_list generate_mirrorlists"),
}
_CERTIFICATES = _mapping({**_all(BOOLEAN, "remove_defaults remove-defaults"), "trusted": TEXTS})
_PASSWORD = _mapping(_all(TEXT, "name password type"), "name")

CLOUD_CONFIG = _mapping(
    {
        **_all(TEXT, "authkey_hash byobu_by_default disable_root_opts final_message fqdn"),
        **_all(TEXT, "hostname locale_configfile password timezone yum_repo_dir"),
        **_all(BOOLEAN, "allow_public_ssh_keys apt_reboot_if_required apt_update apt_upgrade"),
        **_all(BOOLEAN, "create_hostname_file disable_ec2_metadata disable_root"),
        **_all(BOOLEAN, "manage_resolv_conf no_ssh_fingerprints package_reboot_if_required"),
        **_all(BOOLEAN, "package_update package_upgrade prefer_fqdn_over_hostname"),
        **_all(BOOLEAN, "preserve_hostname ssh_deletekeys ssh_quiet_keygen"),
        **_all(_either(BOOLEAN, TEXT), "locale manage_etc_hosts resize_rootfs ssh_pwauth"),
        **_all(TEXTS, "ssh_authorized_keys ssh_fp_console_blacklist ssh_genkeytypes"),
        **_all(TEXTS, "ssh_import_id ssh_key_console_blacklist"),
        **_all(LIST, "cloud_config_modules cloud_final_modules cloud_init_modules"),
        **_all(LIST, "mount_default_fields"),
        **_all(MAPPING, "ansible apk_repos autoinstall chef device_aliases disk_setup drivers"),
        **_all(MAPPING, "fan grub-dpkg grub_dpkg landscape lxd mcollective output phone_home"),
        **_all(MAPPING, "puppet random_seed reporting rh_subscription rpi rsyslog salt_minion"),
        **_all(MAPPING, "snap spacewalk ssh ssh_keys ssh_publish_hostkeys system_info"),
        **_all(MAPPING, "ubuntu_advantage ubuntu_pro updates vendor_data wireguard yum_repos"),
        **_all(MAPPING, "zypper"),
        **_all(_either(TEXT, LIST), "merge_how merge_type"),
        **_all(ANYTHING, "groups migrate unverified_modules version"),
        **_all(_list(_either(TEXT, WORDS)), "bootcmd runcmd"),
        **_all(_CERTIFICATES, "ca_certs ca-certs"),
        "apt": _mapping(_APT),
        "apt_pipelining": _either(NUMBER, BOOLEAN, TEXT),
        "chpasswd": _mapping(
            {"expire": BOOLEAN, "users": _list(_PASSWORD), "list": _either(TEXT, TEXTS)}
        ),
        "fs_setup": _list(_FILE_SYSTEM),
        "growpart": _mapping(
            {"mode": _either(TEXT, BOOLEAN), "devices": TEXTS, "ignore_growroot_disabled": BOOLEAN}
        ),
        "keyboard": _mapping(_all(TEXT, "layout model variant options"), "layout"),
        "launch-index": NUMBER,
        "mounts": _list(WORDS),
        "ntp": _mapping(
            _all(TEXTS, "pools servers peers allow")
            | {"ntp_client": TEXT, "enabled": BOOLEAN, "config": MAPPING}
        ),
        "packages": _list(_either(TEXT, TEXTS, _mapping(_all(LIST, "apt snap")))),
        "power_state": _mapping(
            _all(TEXT, "mode message")
            | {"delay": _either(NUMBER, TEXT), "timeout": NUMBER, "condition": ANYTHING},
            "mode",
        ),
        "resolv_conf": _mapping(
            _all(LIST, "nameservers searchdomains sortlist") | {"domain": TEXT, "options": MAPPING}
        ),
        "swap": _mapping({"filename": TEXT, **_all(_either(TEXT, NUMBER), "size maxsize")}),
        "user": _either(TEXT, _USER._replace(needs_one_of=())),
        "users": _either(_list(_either(TEXT, TEXTS, _USER)), TEXT, MAPPING),
        "write_files": _list(_FILE),
    }
)

# Each key that still works, by its path without indexes, and its successor if it has one.
DEPRECATED = {
    "apt_reboot_if_required": "package_reboot_if_required",
    "apt_update": "package_update",
    "apt_upgrade": "package_upgrade",
    "ca-certs": "ca_certs",
    "ca_certs.remove-defaults": "remove_defaults",
    "chpasswd.list": "users",
    "grub-dpkg": "grub_dpkg",
    "system_info": "",
    "ubuntu_advantage": "ubuntu_pro",
    **{f"{at}.{old}": new for at in ("user", "users") for old, new in _DASHED_USER_KEYS.items()},
}
