"""The keys that may be shown near user data. A test holds the list to the schemas."""

# Below a VM's `bootstrap`.
_BOOTSTRAP = """
append autoLogon autoLogonCount autoMode autoUsers cloudConfig cloudInit commands content
create_groups customizeAtNextPowerOn defaultUserEnabled defer disabled domainAdmin
domainAdminPassword domainOU encoding expirePasswordAfterNextLogin expiredate from fullName gecos
groups guiRunOnce guiUnattended hardwareClockIsUTC hashed_passwd homedir identification inactive
instanceID joinDomain joinWorkgroup key licenseFilePrintData linuxPrep lock_passwd name
no_create_home no_log_init no_user_group orgName owner passwd password path permissions
primary_group productID properties rawCloudConfig rawProperties rawSysprep runcmd scriptText
selinux_user shell snapuser sshAuthorizedKeys ssh_authorized_keys ssh_import_id ssh_pwauth
ssh_redirect_user sudo sysprep system timeZone timezone uid useGlobalNameserversAsDefault
useGlobalSearchDomainsAsDefault userData users vAppConfig value waitOnNetwork4 waitOnNetwork6
write_files
"""
# Those that wrong indentation puts there, and those that follow it.
_OUTER = """
advanced advancedOptions affinity annotations apiVersion binaryData biosUUID bootOptions bootstrap
cdrom class className cpuAdvanced crypto currentSnapshotName data groupName guestID hardware image
imageName immutable instanceUUID kind labels memoryAdvanced metadata minHardwareVersion namespace
network networkInterfaces nextRestartTime policies ports powerOffMode powerState promoteDisksMode
readinessProbe reserved resourcePolicyName resources restartMode spec status storageClass stringData
suspendMode type vmMetadata volumeAttributesClassName volumes
"""
# An inline cloud-config refuses these, and the finding has to name them.
_CLOUD_INIT = """
allow_public_ssh_keys ansible apk_repos apt apt_pipelining apt_reboot_if_required apt_update
apt_upgrade authkey_hash autoinstall bootcmd byobu_by_default ca-certs ca_certs chef chpasswd
cloud_config_modules cloud_final_modules cloud_init_modules create-groups create_hostname_file
device_aliases disable_ec2_metadata disable_root disable_root_opts disk_setup doas drivers fan
final_message fqdn fs_setup growpart grub-dpkg grub_dpkg hashed-passwd hostname keyboard landscape
launch-index locale locale_configfile lock-passwd lxd manage_etc_hosts manage_resolv_conf
mcollective merge_how merge_type migrate mount_default_fields mounts no-create-home no-log-init
no-user-group no_ssh_fingerprints ntp output package_reboot_if_required package_update
package_upgrade packages phone_home plain-text-passwd plain_text_passwd power_state
prefer_fqdn_over_hostname preserve_hostname primary-group puppet random_seed reporting resize_rootfs
resolv_conf rh_subscription rpi rsyslog salt_minion selinux-user snap spacewalk ssh
ssh-authorized-keys ssh-import-id ssh-redirect-user ssh_deletekeys ssh_fp_console_blacklist
ssh_genkeytypes ssh_key_console_blacklist ssh_keys ssh_publish_hostkeys ssh_quiet_keygen swap
system_info ubuntu_advantage ubuntu_pro unverified_modules updates user vendor_data version
wireguard yum_repo_dir yum_repos zypper
"""

FIELD_NAMES = frozenset(f"{_BOOTSTRAP} {_OUTER} {_CLOUD_INIT}".lower().split())
