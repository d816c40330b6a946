/** `init` writes this file, and every command reads it. */
export const CONFIG_FILE = "openapi-to-provider.yaml";
