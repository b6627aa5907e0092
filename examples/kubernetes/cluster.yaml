apiVersion: v1
kind: Namespace
metadata: { name: shells }
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: terminal-host, namespace: shells }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: open-terminals, namespace: shells }
rules:
  # A WebSocket starts with a GET, and newer API servers ask for "create" as well.
  - { apiGroups: [""], resources: [pods/exec], resourceNames: [shell-red, shell-blue], verbs: [get, create] }
  # Only to choose the container and to explain failures.
  - { apiGroups: [""], resources: [pods], resourceNames: [shell-red, shell-blue], verbs: [get] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: open-terminals, namespace: shells }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: open-terminals }
subjects: [{ kind: ServiceAccount, name: terminal-host, namespace: shells }]
---
apiVersion: v1
kind: Pod
metadata: { name: shell-red, namespace: shells }
spec:
  # The user must not get a way into the cluster with their shell.
  automountServiceAccountToken: false
  enableServiceLinks: false
  containers:
    - name: shell
      image: debian:12-slim
      # A shell as the first process reaps the jobs that a user leaves behind.
      command: [sh, -c, "trap exit TERM; while :; do sleep 3600 & wait; done"]
      securityContext: { runAsUser: 1000, allowPrivilegeEscalation: false, capabilities: { drop: [ALL] } }
---
apiVersion: v1
kind: Pod
metadata: { name: shell-blue, namespace: shells }
spec:
  # The user must not get a way into the cluster with their shell.
  automountServiceAccountToken: false
  enableServiceLinks: false
  containers:
    - name: shell
      image: debian:12-slim
      # A shell as the first process reaps the jobs that a user leaves behind.
      command: [sh, -c, "trap exit TERM; while :; do sleep 3600 & wait; done"]
      securityContext: { runAsUser: 1000, allowPrivilegeEscalation: false, capabilities: { drop: [ALL] } }
