/** What `init` writes, and every command reads. */
export const CONFIG_FILE = "openapi-to-provider.yaml";
