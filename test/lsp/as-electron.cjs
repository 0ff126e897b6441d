// Desktop VS Code runs the server and its children on Electron, which libraries know by this.
Object.defineProperty(process.versions, "electron", { value: "39.0.0", enumerable: true });
