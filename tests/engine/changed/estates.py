"""Seeded repos of several teams whose objects refer to each other, and random edits of them."""

import re

import yaml

from tests.support import objects
from tests.support.gitops import application, flux

TEAMS = ("red", "green", "blue", "grey")
STYLES = ("plain", "kustomize", "helm", "argocd", "flux")
CLUSTERS = (
    {},
    {"complete": True},
    {"inGit": ["Secret", "PersistentVolumeClaim", "VirtualMachineClass", "StorageClass"]},
)
STORAGE_CLASS = "apiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata:\n  name: gold\n"
REPLACEMENTS = (
    ("className: small", "className: smal"),
    ("name: small", "name: tiny"),
    ("cpus: 2", "cpus: 64"),
    ("imageName: ubuntu", "imageName: rocky"),
    ("claimName: web", "claimName: db"),
    ("name: db\n", "name: web\n"),
    ("name: init", "name: boot"),
    ("name: gold", "name: silver"),
    ("storage: 1Gi", "storage: 900Gi"),
    ("#cloud-config", "#cloudconfig"),
    ("user-data: ", "userdata: "),
    ("app: web", "app: wbe"),
    ("namespace: red", "namespace: green"),
    ("namespace: (green|blue)", "namespace: red"),
    (r" *namespace: \w+\n", ""),
    ("prune: true", "prune: false"),
    ("spec:\n", "spec: [\n"),
    (r"\A", "# a remark\n"),
    ("(?m)^apiVersion", "# vmgate: ignore[class-not-found]\napiVersion"),
)


def team_files(rng, namespace):
    """Each file has objects that one of the others looks up."""
    bootstrap = {"cloudInit": {"rawCloudConfig": {"name": "init", "key": "user-data"}}}

    def machine(name):
        volumes = [objects.volume("data", name)]
        labels = {"app": name}
        return objects.vm(name, 5, "zone-a", labels, volumes=volumes, bootstrap=bootstrap)

    def other(version, kind, name, **rest):
        return {"apiVersion": version, "kind": kind, "metadata": {"name": name}, **rest}

    ports = [{"name": "ssh", "protocol": "TCP", "port": 22, "targetPort": 22}]
    service = {"type": "LoadBalancer", "selector": {"app": "web"}, "ports": ports}
    user_data = rng.choice(["#cloud-config\npackages: [git]\n", "#cloud-config\npakages: [git]\n"])
    quota = {"hard": {"gold.storageclass.storage.k8s.io/requests.storage": "500Gi"}}
    files = {
        "web": [machine("web"), objects.claim("web")],
        "db": [machine("db")],
        "disk": [objects.claim("db")],
        "init": [other("v1", "Secret", "init", stringData={"user-data": user_data})],
        "class": [objects.vm_class()],
        "policy": [objects.policy(createMode="Deny", numCPUCores={"min": 1, "max": 8})],
        "quota": [other("v1", "ResourceQuota", "storage", spec=quota)],
        "service": [
            other("vmoperator.vmware.com/v1alpha5", "VirtualMachineService", "web", spec=service)
        ],
    }
    for manifest in (manifest for manifests in files.values() for manifest in manifests):
        manifest["metadata"].pop("namespace", None)
        manifest["metadata"].update({"namespace": namespace} if namespace else {})
    return {f"{name}.yaml": yaml.safe_dump_all(found) for name, found in files.items()}


def estate(rng, style):
    config = {"target": "latest", "apply": "server", "cluster": rng.choice(CLUSTERS)}
    files = {".vmgate.yaml": yaml.safe_dump(config), "shared/gold.yaml": STORAGE_CLASS}
    files |= {f"base/{n}": text for n, text in _overlay(team_files(rng, None), "").items()}
    for team in TEAMS:
        forms = ["plain", "kustomize", "helm"] if style == "argocd" else ["plain", "kustomize"]
        form = rng.choice(forms) if style in ("argocd", "flux") else style
        names_namespace = rng.random() < (0.9 if style == "plain" else 0.4)
        own = team_files(rng, team if names_namespace else None)
        if form == "kustomize":
            on_base = {"kustomization.yaml": f"namespace: {team}\nresources: [../../base]\n"}
            own = rng.choice([on_base, _overlay(own, f"namespace: {team}\n")])
        elif form == "helm":
            own = _chart(rng, own, team)
        files |= {f"teams/{team}/{name}": text for name, text in own.items()}
        if style == "argocd":
            policy = "syncPolicy: {automated: {prune: true}}"
            app = application(f"path: teams/{team}", policy, team).replace("team-a", team)
            files[f"argocd/{team}.yaml"] = app
        elif style == "flux":
            spec = f"prune: true\ntargetNamespace: {team}"
            files[f"flux/{team}.yaml"] = flux(f"./teams/{team}", spec, team)
    if not any("../../base" in text for text in files.values()):
        files = {name: text for name, text in files.items() if not name.startswith("base/")}
    return files


def _overlay(files, settings):
    return {**files, "kustomization.yaml": f"{settings}resources: [{', '.join(files)}]\n"}


def _chart(rng, files, team):
    namespace = rng.choice([team, "{{ .Release.Namespace }}", "{{ .Values.team }}"])
    templates = {
        f"templates/{name}": text.replace(f"namespace: {team}", f"namespace: {namespace}")
        for name, text in files.items()
    }
    about = f"apiVersion: v2\nname: {team}\nversion: 1.0.0\n"
    return {**templates, "Chart.yaml": about, "values.yaml": f"team: {team}\n"}


def edited(rng, files):
    """Gives the files after one edit, deletion or rename."""
    files = dict(files)
    names = sorted(files.keys() - {".vmgate.yaml"})
    name, action = rng.choice(names), rng.random()
    folder, _, leaf = name.rpartition("/")
    if action < 0.65:
        pattern, replacement = rng.choice(REPLACEMENTS)
        name = rng.choice([each for each in names if re.search(pattern, files[each])] or names)
        files[name] = re.sub(pattern, replacement, files[name], count=1)
    elif action < 0.9:
        text, renamed = files.pop(name), rng.choice([None, f"new-{leaf}"])
        if renamed:
            files[f"{folder}/{renamed}"] = text
        if listing := files.get(f"{folder}/kustomization.yaml"):
            listing = listing.replace(f" {leaf},", f" {renamed}," if renamed else "")
            files[f"{folder}/kustomization.yaml"] = listing
    else:
        moved = f"{rng.choice(names).rpartition('/')[0]}/moved-{leaf}"
        files[moved] = files.pop(name)
    return files
