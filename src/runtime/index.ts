/// <reference types="node" preserve="true" />
export { defineAction, defineDataSource, defineEphemeralResource, defineKind } from "./modules.js";
export { defineActivation, defineProvider, defineResource, defineVersions } from "./modules.js";
export type { ProviderModule as ProviderDefinition } from "./modules.js";
export type { ResourceModule as ResourceDefinition } from "./modules.js";
export type { DataSourceDefinition } from "../definition/data-source.js";
export * as t from "./builders.js";
export { Decimal } from "./values/decimal.js";
export type { Rule } from "../definition/rule.js";
export * as rules from "./values/rules/index.js";
export { serve } from "./provider/serve.js";
export type { Kind, Versions } from "../definition/versioning.js";
export { defineCustomResource } from "./hooks/custom-resource.js";
export type { Fields, HookContext, HookReply, HookRequest, ResourceHooks } from "./hooks/types.js";
export { withHooks } from "./hooks/with-hooks.js";
export { ProviderError } from "./base/errors.js";
