/**
 * The settings that tell a toolchain where it is installed. Programs of `localTerminal` and of the MCP server inherit
 * them. None may hold a secret, so the addresses of registries are left out. The docs list the same names.
 */
// biome-ignore format: one line for each kind
export const TOOLCHAIN_VARIABLES: readonly string[] = [
  "JAVA_HOME", "JDK_HOME", "CLASSPATH", "GRADLE_HOME", "GRADLE_USER_HOME", "MAVEN_HOME", "M2_HOME", "SDKMAN_DIR",
  "ANDROID_HOME", "ANDROID_SDK_ROOT", "ANDROID_NDK_HOME",
  "VIRTUAL_ENV", "PYTHONPATH", "PYTHONHOME", "PYENV_ROOT", "PYENV_VERSION", "CONDA_PREFIX", "CONDA_DEFAULT_ENV", "CONDA_EXE",
  "NVM_DIR", "NVM_BIN", "NODE_PATH", "PNPM_HOME", "VOLTA_HOME", "FNM_DIR", "BUN_INSTALL", "DENO_DIR",
  "GOPATH", "GOROOT", "GOBIN", "GOCACHE", "GOMODCACHE", "GOTOOLCHAIN",
  "CARGO_HOME", "CARGO_TARGET_DIR", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN",
  "GEM_HOME", "GEM_PATH", "RBENV_ROOT", "RBENV_VERSION", "PERL5LIB", "DOTNET_ROOT",
  "CC", "CXX", "CPATH", "LIBRARY_PATH", "LD_LIBRARY_PATH", "PKG_CONFIG_PATH", "CMAKE_PREFIX_PATH", "CUDA_HOME", "SDKROOT", "DEVELOPER_DIR",
  "ASDF_DIR", "ASDF_DATA_DIR", "MISE_DATA_DIR", "HOMEBREW_PREFIX", "MANPATH",
];
