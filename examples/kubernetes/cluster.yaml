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
  - { apiGroups: [""], resources: [configmaps], resourceNames: [login-stamps], verbs: [get, patch] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: open-terminals, namespace: shells }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: open-terminals }
subjects: [{ kind: ServiceAccount, name: terminal-host, namespace: shells }]
---
apiVersion: v1
kind: ConfigMap
metadata: { name: login-stamps, namespace: shells }
# Kubernetes drops an empty map, and a patch cannot add to one that is missing.
data: { .about: A user's entry changes when they log out. }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: terminal-host, namespace: shells }
spec:
  replicas: 2
  selector: { matchLabels: { app: terminal-host } }
  template:
    metadata: { labels: { app: terminal-host } }
    spec:
      serviceAccountName: terminal-host
      containers:
        - name: host
          image: pstdio-host:1
          env:
            - { name: LISTEN_ON, value: 0.0.0.0 }
            - { name: PORT, value: "3000" }
            - { name: PUBLIC_ORIGIN, value: "http://localhost:3000" }
            - { name: LOGIN_SECRET, valueFrom: { secretKeyRef: { name: login, key: secret } } }
          readinessProbe: { httpGet: { path: /, port: 3000 } }
---
apiVersion: v1
kind: Service
metadata: { name: terminal-host, namespace: shells }
spec:
  # There is no session affinity, because any host can serve any user.
  selector: { app: terminal-host }
  ports: [{ port: 3000 }]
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
      image: pstdio-shell:1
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
      image: pstdio-shell:1
      # A shell as the first process reaps the jobs that a user leaves behind.
      command: [sh, -c, "trap exit TERM; while :; do sleep 3600 & wait; done"]
      securityContext: { runAsUser: 1000, allowPrivilegeEscalation: false, capabilities: { drop: [ALL] } }
