export default { serverExternalPackages: ["@pstdio/host-node"] };
