"""Labels, annotations and generated values that the operator gives a meaning."""

OPERATOR_NAMESPACE = "vmware-system-vmop"

FINALIZER = "vmoperator.vmware.com/virtualmachine"

ZONE_LABEL = "topology.kubernetes.io/zone"
ACTIVE_INSTANCE_LABEL = "vmoperator.vmware.com/active"
CLUSTER_API_LABELS = ("capv.vmware.com/cluster.role", "capw.vmware.com/cluster.role")
SNAPSHOT_VM_LABEL = "snapshot.vmoperator.vmware.com/vm-name"

CREATED_AT_BUILD = "vmoperator.vmware.com/created-at-build-version"
CREATED_AT_SCHEMA = "vmoperator.vmware.com/created-at-schema-version"
UPGRADED_BUILD = "vmoperator.vmware.com/upgraded-to-build-version"
UPGRADED_SCHEMA = "vmoperator.vmware.com/upgraded-to-schema-version"
UPGRADED_FEATURES = "vmoperator.vmware.com/upgraded-to-feature-version"
FIRST_BOOT_DONE = "virtualmachine.vmoperator.vmware.com/first-boot-done"
MANAGER_ID = "vmoperator.vmware.com/manager-id"
LAST_RESIZED = "vmoperator.vmware.com/last-resized-vm-class"
NO_DEFAULT_NIC = "vmoperator.vmware.com/no-default-nic"
POWER_TIME = "vmoperator.vmware.com.protected/apply-power-state-time"
GROUP_POWER_TIME = "vmoperator.vmware.com.protected/last-updated-power-state-time"
SKIP_VALIDATION = "vmoperator.vmware.com.protected/skip-validation"
POWER_ON_CHECK_PREFIX = "poweron.check.vmoperator.vmware.com"

# The server's are random. Fixed ones keep a report the same from run to run.
BIOS_UUID = "00000000-0000-4000-8000-00000000b105"
INSTANCE_UUID = "00000000-0000-4000-8000-00000000001d"
VCENTER_UUID = "00000000-0000-4000-8000-0000000000cc"

# Stands for the image that the server will find for a name. No finding may rest on it.
UNRESOLVED_IMAGE = "(the image that imageName resolves to)"
# These stand for values that the cluster has and the input does not tell.
UNKNOWN_IMAGE_ID = "vmi-..."
UNKNOWN_ZONE = "(chosen by placement)"


def later_than(timestamp: str | None) -> str:
    """Stands for the current time: all that matters is that it differs from the last one."""
    now = "2000-01-01T00:00:00Z"
    return "2000-01-01T00:00:01Z" if timestamp == now else now
