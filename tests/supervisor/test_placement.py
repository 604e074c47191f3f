"""What holds for placement whatever the devices are."""

from hypothesis import given
from hypothesis import strategies as st

from vmgate.supervisor.operator.hardware import BUS_COUNT, controllers_of, slot_of, unit_count
from vmgate.supervisor.operator.placement import place_cdroms, place_volumes

SCSI_TYPES = ["ParaVirtual", "LsiLogic", "LsiLogicSAS", "BusLogic"]


@st.composite
def devices(draw, types, taken):
    """One that leaves the unit to placement, or is pinned to a slot that is valid and free."""
    type_ = draw(st.sampled_from(types))
    bus = draw(st.integers(0, BUS_COUNT[type_] - 1))
    unit = draw(st.integers(0, 1 if type_ == "IDE" else 6))
    fields = {"controllerType": type_, "controllerBusNumber": bus, "unitNumber": unit}
    stated = draw(st.integers(0, 2 if (type_, bus, unit) in taken else 3))
    if stated == 3:
        taken.add((type_, bus, unit))
    return dict(list(fields.items())[:stated])


@st.composite
def specs(draw):
    taken = set()
    scsi = [
        {
            "busNumber": bus,
            "type": draw(st.sampled_from(SCSI_TYPES)),
            "sharingMode": draw(st.sampled_from(["None", "None", "Physical", "Virtual"])),
        }
        for bus in draw(st.lists(st.integers(0, 3), unique=True))
    ]
    volumes = draw(st.lists(devices(list(BUS_COUNT), taken), max_size=12))
    volumes += [{}] * draw(st.sampled_from([0, 0, 8, 20, 70]))
    volumes += [{"applicationType": "MicrosoftWSFC"}] * draw(st.integers(0, 2))
    cdroms = draw(st.lists(devices(["IDE", "SATA"], taken), max_size=6))
    return {
        "volumes": [{"name": f"v{index}", **volume} for index, volume in enumerate(volumes)],
        "hardware": {
            "ideControllers": [{"busNumber": 0}, {"busNumber": 1}],
            "scsiControllers": scsi,
            "cdrom": [{"name": f"cd{index}", **cdrom} for index, cdrom in enumerate(cdroms)],
        },
    }


def slots(of):
    return [slot for slot in map(slot_of, of) if slot]


def placed(spec):
    """As on a VM whose volumes are attached by the time that its CD-ROMs are placed."""
    spec = place_volumes(spec)
    return place_cdroms(spec, slots(spec["volumes"]))


def all_devices(spec):
    return spec["volumes"] + spec["hardware"]["cdrom"]


@given(specs())
def test_no_slot_is_given_twice(spec):
    taken = slots(all_devices(placed(spec)))
    assert len(taken) == len(set(taken))


@given(specs())
def test_every_slot_exists_and_none_is_reserved(spec):
    result = placed(spec)
    controllers = controllers_of(result["hardware"])
    for type_, bus, unit in slots(all_devices(result)):
        assert 0 <= bus < BUS_COUNT[type_]
        assert 0 <= unit < unit_count(type_, controllers[type_, bus])
        assert (type_, unit) != ("SCSI", 7)


@given(specs())
def test_placing_twice_changes_nothing(spec):
    once = placed(spec)
    assert placed(once) is once


@given(specs())
def test_what_is_written_stays(spec):
    result = placed(spec)
    for before, after in zip(all_devices(spec), all_devices(result), strict=True):
        assert before.items() <= after.items()
    written = spec["hardware"]["scsiControllers"]
    assert result["hardware"]["scsiControllers"][: len(written)] == written
