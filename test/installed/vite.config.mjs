export default { build: { outDir: "vite", rollupOptions: { input: ["index.html", "frame.html"] } } };
