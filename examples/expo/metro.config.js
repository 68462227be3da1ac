const path = require("node:path");
const { getDefaultConfig } = require("expo/metro-config");

// Only because Liar's Dice is in a folder beside this app. Your own game's file would be in `src`.
const config = getDefaultConfig(__dirname);
config.watchFolders = [path.join(__dirname, "../liars-dice")];
config.resolver.nodeModulesPaths = [path.join(__dirname, "node_modules")];

module.exports = config;
