"""Hand-built reports."""

from vmgate.findings import (
    CheckedObject,
    Denial,
    Finding,
    Location,
    NotChecked,
    Related,
    Report,
    RuleNote,
    Skipped,
    Subject,
    pack_outcome,
)
from vmgate.report import Style, render

DB = Subject("vmoperator.vmware.com/v1alpha5", "VirtualMachine", "team-a", "db")
WEB = DB._replace(name="web")

RESERVED = Finding(
    rule="scsi-unit-reserved",
    severity="error",
    stage="first-update",
    message='volume "logs" is pinned to SCSI 1:7',
    help="use a free unit",
    location=Location("vms/db.yaml", 21, 19, 1, "      unitNumber: 7"),
    path=("spec", "volumes", 1, "unitNumber"),
    subject=DB,
    denial=Denial("spec.volumes[1].unitNumber", "Invalid"),
)
GUESS = Finding(
    rule="slot-taken",
    severity="warning",
    stage="first-update",
    message="SCSI 0:0 is taken",
    help="move the volume",
    location=Location("vms/web.yaml", 9, 19, 1, "      unitNumber: 0"),
    subject=WEB,
    assumes=("the image boots from SCSI 0:0",),
    related=(Related("the image", Location("base/vm.yaml", 104, 14, 6, "  imageName: ubuntu")),),
    unit="overlays/prod",
)
OLD_VERSION = Finding(
    rule="old-version",
    severity="info",
    stage="advice",
    message="v1alpha1 is deprecated",
    help="move on",
    location=Location("vms/web.yaml"),
    subject=WEB,
)
FULL = Report(
    findings=(RESERVED, OLD_VERSION, GUESS),
    not_checked=((NotChecked("VM classes", "pass --cluster"), 2),),
    objects=(
        CheckedObject(DB, "vms/db.yaml", 1),
        CheckedObject(
            WEB,
            "vms/web.yaml",
            1,
            pack_outcome({"slots": {"volumes": {"a": "SCSI 0:1", "b": None}}}),
        ),
    ),
    files=3,
    skipped_objects=4,
    skipped_files=(Skipped("notes.yaml", "not a manifest"),),
    suppressed=5,
    preexisting=6,
    rules={"scsi-unit-reserved": RuleNote("Unit 7 is pinned.", "It is taken.", "move", "storage")},
)


def show(name, report, **style):
    return render(name, report, Style(**style))


def only(*findings):
    return Report(findings=findings)


def saying(text):
    """A report with `text` in every place that a manifest can reach."""
    location = Location(text, 1, 2, 3, text)
    subject = Subject(text, text, text, text)
    finding = Finding(
        rule="some-rule",
        severity="error",
        stage="advice",
        message=text,
        help=text,
        location=location,
        path=(text,),
        subject=subject,
        denial=Denial(text, "Invalid", text),
        assumes=(text,),
        related=(Related(text, location), Related(text, Location(text))),
        unit=text,
    )
    return Report(
        findings=(finding, finding._replace(message=f"{text}."), finding._replace(unit="")),
        not_checked=((NotChecked(text, text), 1),),
        objects=(CheckedObject(subject, text, 1),),
        skipped_files=(Skipped(text, text),),
        rules={"some-rule": RuleNote(text, text, text, text)},
    )
