// Generated from tfplugin6.proto by `npm run proto`. Do not edit.
/* eslint-disable */
// @ts-nocheck
import type {PbfReader, PbfWriter, DeepPartial} from 'pbf';

export type StringKind = (typeof StringKind)[keyof typeof StringKind];

export interface Empty {}

export interface DynamicValue {
    msgpack: Uint8Array | undefined;
}

export interface Diagnostic {
    severity: DiagnosticSeverity;
    summary: string;
    detail: string;
    attribute: AttributePath | undefined;
}

export type DiagnosticSeverity = (typeof DiagnosticSeverity)[keyof typeof DiagnosticSeverity];

export interface AttributePath {
    steps: AttributePathStep[];
}

export interface AttributePathStep {
    attributeName: string;
    elementKeyString: string;
    elementKeyInt: number;
    selector: "attributeName" | "elementKeyString" | "elementKeyInt" | undefined;
}

export interface Schema {
    version: number;
    block: SchemaBlock | undefined;
}

export interface SchemaBlock {
    attributes: SchemaAttribute[];
    blockTypes: SchemaNestedBlock[];
    description: string;
    descriptionKind: StringKind;
    deprecated: boolean;
}

export interface SchemaAttribute {
    name: string;
    type: Uint8Array | undefined;
    description: string;
    required: boolean;
    optional: boolean;
    computed: boolean;
    sensitive: boolean;
    descriptionKind: StringKind;
    deprecated: boolean;
    nestedType: SchemaNested | undefined;
    writeOnly: boolean;
}

export interface SchemaNestedBlock {
    typeName: string;
    block: SchemaBlock | undefined;
    nesting: SchemaNestedMode;
    minItems: number;
    maxItems: number;
}

export interface SchemaNested {
    attributes: SchemaAttribute[];
    nesting: SchemaNestedMode;
}

export type SchemaNestedMode = (typeof SchemaNestedMode)[keyof typeof SchemaNestedMode];

export interface ServerCapabilities {
    planDestroy: boolean;
    getProviderSchemaOptional: boolean;
    moveResourceState: boolean;
    generateResourceConfig: boolean;
}

export interface ClientCapabilities {
    writeOnlyAttributesAllowed: boolean;
}

export interface GetMetadata {}

export interface GetMetadataEntry {
    typeName: string;
}

export interface GetMetadataResponse {
    serverCapabilities: ServerCapabilities | undefined;
    diagnostics: Diagnostic[];
    dataSources: GetMetadataEntry[];
    resources: GetMetadataEntry[];
    ephemeralResources: GetMetadataEntry[];
    listResources: GetMetadataEntry[];
    actions: GetMetadataEntry[];
}

export interface GetProviderSchema {}

export interface GetProviderSchemaResponse {
    provider: Schema | undefined;
    resourceSchemas: {[key: string]: Schema};
    dataSourceSchemas: {[key: string]: Schema};
    diagnostics: Diagnostic[];
    serverCapabilities: ServerCapabilities | undefined;
    ephemeralResourceSchemas: {[key: string]: Schema};
    listResourceSchemas: {[key: string]: Schema};
    actionSchemas: {[key: string]: ActionSchema};
}

export interface GetProviderSchemaResponseResourceSchemasEntry {
    key: string;
    value: Schema | undefined;
}

export interface GetProviderSchemaResponseDataSourceSchemasEntry {
    key: string;
    value: Schema | undefined;
}

export interface GetProviderSchemaResponseEphemeralResourceSchemasEntry {
    key: string;
    value: Schema | undefined;
}

export interface GetProviderSchemaResponseListResourceSchemasEntry {
    key: string;
    value: Schema | undefined;
}

export interface GetProviderSchemaResponseActionSchemasEntry {
    key: string;
    value: ActionSchema | undefined;
}

export interface ValidateProviderConfig {}

export interface ValidateProviderConfigRequest {
    config: DynamicValue | undefined;
}

export interface ValidateProviderConfigResponse {
    diagnostics: Diagnostic[];
}

export interface ConfigureProvider {}

export interface ConfigureProviderRequest {
    config: DynamicValue | undefined;
}

export interface StopProvider {}

export interface StopProviderResponse {
    error: string;
}

export interface ValidateResourceConfig {}

export interface ValidateResourceConfigRequest {
    typeName: string;
    config: DynamicValue | undefined;
    clientCapabilities: ClientCapabilities | undefined;
}

export interface RawState {
    json: Uint8Array | undefined;
}

export interface UpgradeResourceState {}

export interface UpgradeResourceStateRequest {
    typeName: string;
    version: number;
    rawState: RawState | undefined;
}

export interface ReadResource {}

export interface ReadResourceRequest {
    typeName: string;
    currentState: DynamicValue | undefined;
    private: Uint8Array | undefined;
}

export interface ReadResourceResponse {
    newState: DynamicValue | undefined;
    diagnostics: Diagnostic[];
    private: Uint8Array | undefined;
    newIdentity: Identity | undefined;
}

export interface PlanResourceChange {}

export interface PlanResourceChangeRequest {
    typeName: string;
    priorState: DynamicValue | undefined;
    config: DynamicValue | undefined;
    priorPrivate: Uint8Array | undefined;
}

export interface PlanResourceChangeResponse {
    plannedState: DynamicValue | undefined;
    requiresReplace: AttributePath[];
    plannedPrivate: Uint8Array | undefined;
    diagnostics: Diagnostic[];
    plannedIdentity: Identity | undefined;
}

export interface ApplyResourceChange {}

export interface ApplyResourceChangeRequest {
    typeName: string;
    priorState: DynamicValue | undefined;
    plannedState: DynamicValue | undefined;
    config: DynamicValue | undefined;
    plannedPrivate: Uint8Array | undefined;
}

export interface ApplyResourceChangeResponse {
    newState: DynamicValue | undefined;
    private: Uint8Array | undefined;
    diagnostics: Diagnostic[];
    newIdentity: Identity | undefined;
}

export interface MoveResourceState {}

export interface MoveResourceStateRequest {
    sourceTypeName: string;
    sourceSchemaVersion: number;
    sourceState: RawState | undefined;
    targetTypeName: string;
    sourcePrivate: Uint8Array | undefined;
}

export interface MoveResourceStateResponse {
    targetState: DynamicValue | undefined;
    diagnostics: Diagnostic[];
    targetPrivate: Uint8Array | undefined;
    targetIdentity: Identity | undefined;
}

export interface ImportResourceState {}

export interface ImportResourceStateRequest {
    typeName: string;
    id: string;
    identity: Identity | undefined;
}

export interface ImportResourceStateImported {
    typeName: string;
    state: DynamicValue | undefined;
    private: Uint8Array | undefined;
    identity: Identity | undefined;
}

export interface ImportResourceStateResponse {
    importedResources: ImportResourceStateImported[];
    diagnostics: Diagnostic[];
}

export interface GenerateResourceConfig {}

export interface GenerateResourceConfigRequest {
    typeName: string;
    state: DynamicValue | undefined;
}

export interface Identity {
    data: DynamicValue | undefined;
}

export interface IdentitySchema {
    version: number;
    attributes: IdentitySchemaAttribute[];
}

export interface IdentitySchemaAttribute {
    name: string;
    type: Uint8Array | undefined;
    requiredForImport: boolean;
    optionalForImport: boolean;
    description: string;
}

export interface GetResourceIdentitySchemas {}

export interface GetResourceIdentitySchemasResponse {
    schemas: {[key: string]: IdentitySchema};
    diagnostics: Diagnostic[];
}

export interface GetResourceIdentitySchemasResponseSchemasEntry {
    key: string;
    value: IdentitySchema | undefined;
}

export interface UpgradeResourceIdentity {}

export interface UpgradeResourceIdentityRequest {
    typeName: string;
}

export interface UpgradeResourceIdentityResponse {
    identity: Identity | undefined;
    diagnostics: Diagnostic[];
}

export interface Configured {
    typeName: string;
    config: DynamicValue | undefined;
}

export interface Leased {
    typeName: string;
    private: Uint8Array | undefined;
}

export interface Outcome {
    diagnostics: Diagnostic[];
}

export interface ValueResponse {
    value: DynamicValue | undefined;
    diagnostics: Diagnostic[];
}

export interface Timestamp {
    seconds: number;
    nanos: number;
}

export interface OpenEphemeralResponse {
    diagnostics: Diagnostic[];
    renewAt: Timestamp | undefined;
    result: DynamicValue | undefined;
    private: Uint8Array | undefined;
}

export interface RenewEphemeralResponse {
    diagnostics: Diagnostic[];
    renewAt: Timestamp | undefined;
    private: Uint8Array | undefined;
}

export interface ListResource {}

export interface ListResourceRequest {
    typeName: string;
    config: DynamicValue | undefined;
    includeResourceObject: boolean;
    limit: number;
}

export interface ListResourceEvent {
    identity: Identity | undefined;
    displayName: string;
    resourceObject: DynamicValue | undefined;
    diagnostics: Diagnostic[];
}

export interface ActionSchema {
    schema: Schema | undefined;
}

export interface InvokeAction {}

export interface InvokeActionProgress {
    message: string;
}

export interface InvokeActionEvent {
    progress: InvokeActionProgress | undefined;
    completed: Outcome | undefined;
}

export const StringKind = {
    "PLAIN": 0,
    "MARKDOWN": 1
};

export function readEmpty(pbf: PbfReader, end?: number): Empty;
export function readEmpty(pbf, end) {
    pbf.pos = end;
    return {};
}

export function writeEmpty(obj: DeepPartial<Empty>, pbf: PbfWriter): void;
export function writeEmpty(obj, pbf) {}

export function readDynamicValue(pbf: PbfReader, end?: number): DynamicValue;
export function readDynamicValue(pbf, end, obj = {msgpack: undefined}) {
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 1) obj.msgpack = pbf.readBytes();
    }
    return obj;
}

export function writeDynamicValue(obj: DeepPartial<DynamicValue>, pbf: PbfWriter): void;
export function writeDynamicValue(obj, pbf) {
    if (obj.msgpack != null) pbf.writeBytesField(1, obj.msgpack);
}

export function writeDiagnostic(obj: DeepPartial<Diagnostic>, pbf: PbfWriter): void;
export function writeDiagnostic(obj, pbf) {
    if (obj.severity) pbf.writeVarintField(1, obj.severity);
    if (obj.summary) pbf.writeStringField(2, obj.summary);
    if (obj.detail) pbf.writeStringField(3, obj.detail);
    if (obj.attribute) pbf.writeMessage(4, writeAttributePath, obj.attribute);
}

export const DiagnosticSeverity = {
    "INVALID": 0,
    "ERROR": 1,
    "WARNING": 2
};

export function writeAttributePath(obj: DeepPartial<AttributePath>, pbf: PbfWriter): void;
export function writeAttributePath(obj, pbf) {
    if (obj.steps) for (const item of obj.steps) pbf.writeMessage(1, writeAttributePathStep, item);
}

export function writeAttributePathStep(obj: DeepPartial<AttributePathStep>, pbf: PbfWriter): void;
export function writeAttributePathStep(obj, pbf) {
    if (obj.attributeName != null) pbf.writeStringField(1, obj.attributeName);
    if (obj.elementKeyString != null) pbf.writeStringField(2, obj.elementKeyString);
    if (obj.elementKeyInt != null) pbf.writeVarintField(3, obj.elementKeyInt);
}

export function writeSchema(obj: DeepPartial<Schema>, pbf: PbfWriter): void;
export function writeSchema(obj, pbf) {
    if (obj.version) pbf.writeVarintField(1, obj.version);
    if (obj.block) pbf.writeMessage(2, writeSchemaBlock, obj.block);
}

export function writeSchemaBlock(obj: DeepPartial<SchemaBlock>, pbf: PbfWriter): void;
export function writeSchemaBlock(obj, pbf) {
    if (obj.attributes) for (const item of obj.attributes) pbf.writeMessage(2, writeSchemaAttribute, item);
    if (obj.blockTypes) for (const item of obj.blockTypes) pbf.writeMessage(3, writeSchemaNestedBlock, item);
    if (obj.description) pbf.writeStringField(4, obj.description);
    if (obj.descriptionKind) pbf.writeVarintField(5, obj.descriptionKind);
    if (obj.deprecated) pbf.writeBooleanField(6, obj.deprecated);
}

export function writeSchemaAttribute(obj: DeepPartial<SchemaAttribute>, pbf: PbfWriter): void;
export function writeSchemaAttribute(obj, pbf) {
    if (obj.name) pbf.writeStringField(1, obj.name);
    if (obj.type != null) pbf.writeBytesField(2, obj.type);
    if (obj.description) pbf.writeStringField(3, obj.description);
    if (obj.required) pbf.writeBooleanField(4, obj.required);
    if (obj.optional) pbf.writeBooleanField(5, obj.optional);
    if (obj.computed) pbf.writeBooleanField(6, obj.computed);
    if (obj.sensitive) pbf.writeBooleanField(7, obj.sensitive);
    if (obj.descriptionKind) pbf.writeVarintField(8, obj.descriptionKind);
    if (obj.deprecated) pbf.writeBooleanField(9, obj.deprecated);
    if (obj.nestedType) pbf.writeMessage(10, writeSchemaNested, obj.nestedType);
    if (obj.writeOnly) pbf.writeBooleanField(11, obj.writeOnly);
}

export function writeSchemaNestedBlock(obj: DeepPartial<SchemaNestedBlock>, pbf: PbfWriter): void;
export function writeSchemaNestedBlock(obj, pbf) {
    if (obj.typeName) pbf.writeStringField(1, obj.typeName);
    if (obj.block) pbf.writeMessage(2, writeSchemaBlock, obj.block);
    if (obj.nesting) pbf.writeVarintField(3, obj.nesting);
    if (obj.minItems) pbf.writeVarintField(4, obj.minItems);
    if (obj.maxItems) pbf.writeVarintField(5, obj.maxItems);
}

export function writeSchemaNested(obj: DeepPartial<SchemaNested>, pbf: PbfWriter): void;
export function writeSchemaNested(obj, pbf) {
    if (obj.attributes) for (const item of obj.attributes) pbf.writeMessage(1, writeSchemaAttribute, item);
    if (obj.nesting) pbf.writeVarintField(3, obj.nesting);
}

export const SchemaNestedMode = {
    "INVALID": 0,
    "SINGLE": 1,
    "LIST": 2,
    "SET": 3,
    "MAP": 4
};

export function writeServerCapabilities(obj: DeepPartial<ServerCapabilities>, pbf: PbfWriter): void;
export function writeServerCapabilities(obj, pbf) {
    if (obj.planDestroy) pbf.writeBooleanField(1, obj.planDestroy);
    if (obj.getProviderSchemaOptional) pbf.writeBooleanField(2, obj.getProviderSchemaOptional);
    if (obj.moveResourceState) pbf.writeBooleanField(3, obj.moveResourceState);
    if (obj.generateResourceConfig) pbf.writeBooleanField(4, obj.generateResourceConfig);
}

export function readClientCapabilities(pbf: PbfReader, end?: number): ClientCapabilities;
export function readClientCapabilities(pbf, end, obj = {writeOnlyAttributesAllowed: false}) {
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 2) obj.writeOnlyAttributesAllowed = pbf.readBoolean();
    }
    return obj;
}

export function writeGetMetadataEntry(obj: DeepPartial<GetMetadataEntry>, pbf: PbfWriter): void;
export function writeGetMetadataEntry(obj, pbf) {
    if (obj.typeName) pbf.writeStringField(1, obj.typeName);
}

export function writeGetMetadataResponse(obj: DeepPartial<GetMetadataResponse>, pbf: PbfWriter): void;
export function writeGetMetadataResponse(obj, pbf) {
    if (obj.serverCapabilities) pbf.writeMessage(1, writeServerCapabilities, obj.serverCapabilities);
    if (obj.diagnostics) for (const item of obj.diagnostics) pbf.writeMessage(2, writeDiagnostic, item);
    if (obj.dataSources) for (const item of obj.dataSources) pbf.writeMessage(3, writeGetMetadataEntry, item);
    if (obj.resources) for (const item of obj.resources) pbf.writeMessage(4, writeGetMetadataEntry, item);
    if (obj.ephemeralResources) for (const item of obj.ephemeralResources) pbf.writeMessage(6, writeGetMetadataEntry, item);
    if (obj.listResources) for (const item of obj.listResources) pbf.writeMessage(7, writeGetMetadataEntry, item);
    if (obj.actions) for (const item of obj.actions) pbf.writeMessage(9, writeGetMetadataEntry, item);
}

export function writeGetProviderSchemaResponse(obj: DeepPartial<GetProviderSchemaResponse>, pbf: PbfWriter): void;
export function writeGetProviderSchemaResponse(obj, pbf) {
    if (obj.provider) pbf.writeMessage(1, writeSchema, obj.provider);
    if (obj.resourceSchemas) for (const key of Object.keys(obj.resourceSchemas)) pbf.writeMessage(2, writeGetProviderSchemaResponseResourceSchemasEntry, {key, value: obj.resourceSchemas[key]});
    if (obj.dataSourceSchemas) for (const key of Object.keys(obj.dataSourceSchemas)) pbf.writeMessage(3, writeGetProviderSchemaResponseDataSourceSchemasEntry, {key, value: obj.dataSourceSchemas[key]});
    if (obj.diagnostics) for (const item of obj.diagnostics) pbf.writeMessage(4, writeDiagnostic, item);
    if (obj.serverCapabilities) pbf.writeMessage(6, writeServerCapabilities, obj.serverCapabilities);
    if (obj.ephemeralResourceSchemas) for (const key of Object.keys(obj.ephemeralResourceSchemas)) pbf.writeMessage(8, writeGetProviderSchemaResponseEphemeralResourceSchemasEntry, {key, value: obj.ephemeralResourceSchemas[key]});
    if (obj.listResourceSchemas) for (const key of Object.keys(obj.listResourceSchemas)) pbf.writeMessage(9, writeGetProviderSchemaResponseListResourceSchemasEntry, {key, value: obj.listResourceSchemas[key]});
    if (obj.actionSchemas) for (const key of Object.keys(obj.actionSchemas)) pbf.writeMessage(11, writeGetProviderSchemaResponseActionSchemasEntry, {key, value: obj.actionSchemas[key]});
}

export function writeGetProviderSchemaResponseResourceSchemasEntry(obj: DeepPartial<GetProviderSchemaResponseResourceSchemasEntry>, pbf: PbfWriter): void;
export function writeGetProviderSchemaResponseResourceSchemasEntry(obj, pbf) {
    if (obj.key) pbf.writeStringField(1, obj.key);
    if (obj.value) pbf.writeMessage(2, writeSchema, obj.value);
}

export function writeGetProviderSchemaResponseDataSourceSchemasEntry(obj: DeepPartial<GetProviderSchemaResponseDataSourceSchemasEntry>, pbf: PbfWriter): void;
export function writeGetProviderSchemaResponseDataSourceSchemasEntry(obj, pbf) {
    if (obj.key) pbf.writeStringField(1, obj.key);
    if (obj.value) pbf.writeMessage(2, writeSchema, obj.value);
}

export function writeGetProviderSchemaResponseEphemeralResourceSchemasEntry(obj: DeepPartial<GetProviderSchemaResponseEphemeralResourceSchemasEntry>, pbf: PbfWriter): void;
export function writeGetProviderSchemaResponseEphemeralResourceSchemasEntry(obj, pbf) {
    if (obj.key) pbf.writeStringField(1, obj.key);
    if (obj.value) pbf.writeMessage(2, writeSchema, obj.value);
}

export function writeGetProviderSchemaResponseListResourceSchemasEntry(obj: DeepPartial<GetProviderSchemaResponseListResourceSchemasEntry>, pbf: PbfWriter): void;
export function writeGetProviderSchemaResponseListResourceSchemasEntry(obj, pbf) {
    if (obj.key) pbf.writeStringField(1, obj.key);
    if (obj.value) pbf.writeMessage(2, writeSchema, obj.value);
}

export function writeGetProviderSchemaResponseActionSchemasEntry(obj: DeepPartial<GetProviderSchemaResponseActionSchemasEntry>, pbf: PbfWriter): void;
export function writeGetProviderSchemaResponseActionSchemasEntry(obj, pbf) {
    if (obj.key) pbf.writeStringField(1, obj.key);
    if (obj.value) pbf.writeMessage(2, writeActionSchema, obj.value);
}

export function readValidateProviderConfigRequest(pbf: PbfReader, end?: number): ValidateProviderConfigRequest;
export function readValidateProviderConfigRequest(pbf, end) {
    const obj = {config: undefined};
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 1) obj.config = readDynamicValue(pbf, pbf.readVarint() + pbf.pos, obj.config);
    }
    return obj;
}

export function writeValidateProviderConfigResponse(obj: DeepPartial<ValidateProviderConfigResponse>, pbf: PbfWriter): void;
export function writeValidateProviderConfigResponse(obj, pbf) {
    if (obj.diagnostics) for (const item of obj.diagnostics) pbf.writeMessage(2, writeDiagnostic, item);
}

export function readConfigureProviderRequest(pbf: PbfReader, end?: number): ConfigureProviderRequest;
export function readConfigureProviderRequest(pbf, end) {
    const obj = {config: undefined};
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 2) obj.config = readDynamicValue(pbf, pbf.readVarint() + pbf.pos, obj.config);
    }
    return obj;
}

export function writeStopProviderResponse(obj: DeepPartial<StopProviderResponse>, pbf: PbfWriter): void;
export function writeStopProviderResponse(obj, pbf) {
    if (obj.error) pbf.writeStringField(1, obj.error);
}

export function readValidateResourceConfigRequest(pbf: PbfReader, end?: number): ValidateResourceConfigRequest;
export function readValidateResourceConfigRequest(pbf, end) {
    const obj = {typeName: "", config: undefined, clientCapabilities: undefined};
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 1) obj.typeName = pbf.readString();
        else if (field === 2) obj.config = readDynamicValue(pbf, pbf.readVarint() + pbf.pos, obj.config);
        else if (field === 3) obj.clientCapabilities = readClientCapabilities(pbf, pbf.readVarint() + pbf.pos, obj.clientCapabilities);
    }
    return obj;
}

export function readRawState(pbf: PbfReader, end?: number): RawState;
export function readRawState(pbf, end, obj = {json: undefined}) {
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 1) obj.json = pbf.readBytes();
    }
    return obj;
}

export function readUpgradeResourceStateRequest(pbf: PbfReader, end?: number): UpgradeResourceStateRequest;
export function readUpgradeResourceStateRequest(pbf, end) {
    const obj = {typeName: "", version: 0, rawState: undefined};
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 1) obj.typeName = pbf.readString();
        else if (field === 2) obj.version = pbf.readVarint(true);
        else if (field === 3) obj.rawState = readRawState(pbf, pbf.readVarint() + pbf.pos, obj.rawState);
    }
    return obj;
}

export function readReadResourceRequest(pbf: PbfReader, end?: number): ReadResourceRequest;
export function readReadResourceRequest(pbf, end) {
    const obj = {typeName: "", currentState: undefined, private: undefined};
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 1) obj.typeName = pbf.readString();
        else if (field === 2) obj.currentState = readDynamicValue(pbf, pbf.readVarint() + pbf.pos, obj.currentState);
        else if (field === 3) obj.private = pbf.readBytes();
    }
    return obj;
}

export function writeReadResourceResponse(obj: DeepPartial<ReadResourceResponse>, pbf: PbfWriter): void;
export function writeReadResourceResponse(obj, pbf) {
    if (obj.newState) pbf.writeMessage(1, writeDynamicValue, obj.newState);
    if (obj.diagnostics) for (const item of obj.diagnostics) pbf.writeMessage(2, writeDiagnostic, item);
    if (obj.private != null) pbf.writeBytesField(3, obj.private);
    if (obj.newIdentity) pbf.writeMessage(5, writeIdentity, obj.newIdentity);
}

export function readPlanResourceChangeRequest(pbf: PbfReader, end?: number): PlanResourceChangeRequest;
export function readPlanResourceChangeRequest(pbf, end) {
    const obj = {typeName: "", priorState: undefined, config: undefined, priorPrivate: undefined};
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 1) obj.typeName = pbf.readString();
        else if (field === 2) obj.priorState = readDynamicValue(pbf, pbf.readVarint() + pbf.pos, obj.priorState);
        else if (field === 4) obj.config = readDynamicValue(pbf, pbf.readVarint() + pbf.pos, obj.config);
        else if (field === 5) obj.priorPrivate = pbf.readBytes();
    }
    return obj;
}

export function writePlanResourceChangeResponse(obj: DeepPartial<PlanResourceChangeResponse>, pbf: PbfWriter): void;
export function writePlanResourceChangeResponse(obj, pbf) {
    if (obj.plannedState) pbf.writeMessage(1, writeDynamicValue, obj.plannedState);
    if (obj.requiresReplace) for (const item of obj.requiresReplace) pbf.writeMessage(2, writeAttributePath, item);
    if (obj.plannedPrivate != null) pbf.writeBytesField(3, obj.plannedPrivate);
    if (obj.diagnostics) for (const item of obj.diagnostics) pbf.writeMessage(4, writeDiagnostic, item);
    if (obj.plannedIdentity) pbf.writeMessage(7, writeIdentity, obj.plannedIdentity);
}

export function readApplyResourceChangeRequest(pbf: PbfReader, end?: number): ApplyResourceChangeRequest;
export function readApplyResourceChangeRequest(pbf, end) {
    const obj = {typeName: "", priorState: undefined, plannedState: undefined, config: undefined, plannedPrivate: undefined};
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 1) obj.typeName = pbf.readString();
        else if (field === 2) obj.priorState = readDynamicValue(pbf, pbf.readVarint() + pbf.pos, obj.priorState);
        else if (field === 3) obj.plannedState = readDynamicValue(pbf, pbf.readVarint() + pbf.pos, obj.plannedState);
        else if (field === 4) obj.config = readDynamicValue(pbf, pbf.readVarint() + pbf.pos, obj.config);
        else if (field === 5) obj.plannedPrivate = pbf.readBytes();
    }
    return obj;
}

export function writeApplyResourceChangeResponse(obj: DeepPartial<ApplyResourceChangeResponse>, pbf: PbfWriter): void;
export function writeApplyResourceChangeResponse(obj, pbf) {
    if (obj.newState) pbf.writeMessage(1, writeDynamicValue, obj.newState);
    if (obj.private != null) pbf.writeBytesField(2, obj.private);
    if (obj.diagnostics) for (const item of obj.diagnostics) pbf.writeMessage(3, writeDiagnostic, item);
    if (obj.newIdentity) pbf.writeMessage(5, writeIdentity, obj.newIdentity);
}

export function readMoveResourceStateRequest(pbf: PbfReader, end?: number): MoveResourceStateRequest;
export function readMoveResourceStateRequest(pbf, end) {
    const obj = {sourceTypeName: "", sourceSchemaVersion: 0, sourceState: undefined, targetTypeName: "", sourcePrivate: undefined};
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 2) obj.sourceTypeName = pbf.readString();
        else if (field === 3) obj.sourceSchemaVersion = pbf.readVarint(true);
        else if (field === 4) obj.sourceState = readRawState(pbf, pbf.readVarint() + pbf.pos, obj.sourceState);
        else if (field === 5) obj.targetTypeName = pbf.readString();
        else if (field === 6) obj.sourcePrivate = pbf.readBytes();
    }
    return obj;
}

export function writeMoveResourceStateResponse(obj: DeepPartial<MoveResourceStateResponse>, pbf: PbfWriter): void;
export function writeMoveResourceStateResponse(obj, pbf) {
    if (obj.targetState) pbf.writeMessage(1, writeDynamicValue, obj.targetState);
    if (obj.diagnostics) for (const item of obj.diagnostics) pbf.writeMessage(2, writeDiagnostic, item);
    if (obj.targetPrivate != null) pbf.writeBytesField(3, obj.targetPrivate);
    if (obj.targetIdentity) pbf.writeMessage(4, writeIdentity, obj.targetIdentity);
}

export function readImportResourceStateRequest(pbf: PbfReader, end?: number): ImportResourceStateRequest;
export function readImportResourceStateRequest(pbf, end) {
    const obj = {typeName: "", id: "", identity: undefined};
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 1) obj.typeName = pbf.readString();
        else if (field === 2) obj.id = pbf.readString();
        else if (field === 4) obj.identity = readIdentity(pbf, pbf.readVarint() + pbf.pos, obj.identity);
    }
    return obj;
}

export function writeImportResourceStateImported(obj: DeepPartial<ImportResourceStateImported>, pbf: PbfWriter): void;
export function writeImportResourceStateImported(obj, pbf) {
    if (obj.typeName) pbf.writeStringField(1, obj.typeName);
    if (obj.state) pbf.writeMessage(2, writeDynamicValue, obj.state);
    if (obj.private != null) pbf.writeBytesField(3, obj.private);
    if (obj.identity) pbf.writeMessage(4, writeIdentity, obj.identity);
}

export function writeImportResourceStateResponse(obj: DeepPartial<ImportResourceStateResponse>, pbf: PbfWriter): void;
export function writeImportResourceStateResponse(obj, pbf) {
    if (obj.importedResources) for (const item of obj.importedResources) pbf.writeMessage(1, writeImportResourceStateImported, item);
    if (obj.diagnostics) for (const item of obj.diagnostics) pbf.writeMessage(2, writeDiagnostic, item);
}

export function readGenerateResourceConfigRequest(pbf: PbfReader, end?: number): GenerateResourceConfigRequest;
export function readGenerateResourceConfigRequest(pbf, end) {
    const obj = {typeName: "", state: undefined};
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 1) obj.typeName = pbf.readString();
        else if (field === 2) obj.state = readDynamicValue(pbf, pbf.readVarint() + pbf.pos, obj.state);
    }
    return obj;
}

export function readIdentity(pbf: PbfReader, end?: number): Identity;
export function readIdentity(pbf, end, obj = {data: undefined}) {
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 1) obj.data = readDynamicValue(pbf, pbf.readVarint() + pbf.pos, obj.data);
    }
    return obj;
}

export function writeIdentity(obj: DeepPartial<Identity>, pbf: PbfWriter): void;
export function writeIdentity(obj, pbf) {
    if (obj.data) pbf.writeMessage(1, writeDynamicValue, obj.data);
}

export function writeIdentitySchema(obj: DeepPartial<IdentitySchema>, pbf: PbfWriter): void;
export function writeIdentitySchema(obj, pbf) {
    if (obj.version) pbf.writeVarintField(1, obj.version);
    if (obj.attributes) for (const item of obj.attributes) pbf.writeMessage(2, writeIdentitySchemaAttribute, item);
}

export function writeIdentitySchemaAttribute(obj: DeepPartial<IdentitySchemaAttribute>, pbf: PbfWriter): void;
export function writeIdentitySchemaAttribute(obj, pbf) {
    if (obj.name) pbf.writeStringField(1, obj.name);
    if (obj.type != null) pbf.writeBytesField(2, obj.type);
    if (obj.requiredForImport) pbf.writeBooleanField(3, obj.requiredForImport);
    if (obj.optionalForImport) pbf.writeBooleanField(4, obj.optionalForImport);
    if (obj.description) pbf.writeStringField(5, obj.description);
}

export function writeGetResourceIdentitySchemasResponse(obj: DeepPartial<GetResourceIdentitySchemasResponse>, pbf: PbfWriter): void;
export function writeGetResourceIdentitySchemasResponse(obj, pbf) {
    if (obj.schemas) for (const key of Object.keys(obj.schemas)) pbf.writeMessage(1, writeGetResourceIdentitySchemasResponseSchemasEntry, {key, value: obj.schemas[key]});
    if (obj.diagnostics) for (const item of obj.diagnostics) pbf.writeMessage(2, writeDiagnostic, item);
}

export function writeGetResourceIdentitySchemasResponseSchemasEntry(obj: DeepPartial<GetResourceIdentitySchemasResponseSchemasEntry>, pbf: PbfWriter): void;
export function writeGetResourceIdentitySchemasResponseSchemasEntry(obj, pbf) {
    if (obj.key) pbf.writeStringField(1, obj.key);
    if (obj.value) pbf.writeMessage(2, writeIdentitySchema, obj.value);
}

export function readUpgradeResourceIdentityRequest(pbf: PbfReader, end?: number): UpgradeResourceIdentityRequest;
export function readUpgradeResourceIdentityRequest(pbf, end) {
    const obj = {typeName: ""};
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 1) obj.typeName = pbf.readString();
    }
    return obj;
}

export function writeUpgradeResourceIdentityResponse(obj: DeepPartial<UpgradeResourceIdentityResponse>, pbf: PbfWriter): void;
export function writeUpgradeResourceIdentityResponse(obj, pbf) {
    if (obj.identity) pbf.writeMessage(1, writeIdentity, obj.identity);
    if (obj.diagnostics) for (const item of obj.diagnostics) pbf.writeMessage(2, writeDiagnostic, item);
}

export function readConfigured(pbf: PbfReader, end?: number): Configured;
export function readConfigured(pbf, end) {
    const obj = {typeName: "", config: undefined};
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 1) obj.typeName = pbf.readString();
        else if (field === 2) obj.config = readDynamicValue(pbf, pbf.readVarint() + pbf.pos, obj.config);
    }
    return obj;
}

export function readLeased(pbf: PbfReader, end?: number): Leased;
export function readLeased(pbf, end) {
    const obj = {typeName: "", private: undefined};
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 1) obj.typeName = pbf.readString();
        else if (field === 2) obj.private = pbf.readBytes();
    }
    return obj;
}

export function writeOutcome(obj: DeepPartial<Outcome>, pbf: PbfWriter): void;
export function writeOutcome(obj, pbf) {
    if (obj.diagnostics) for (const item of obj.diagnostics) pbf.writeMessage(1, writeDiagnostic, item);
}

export function writeValueResponse(obj: DeepPartial<ValueResponse>, pbf: PbfWriter): void;
export function writeValueResponse(obj, pbf) {
    if (obj.value) pbf.writeMessage(1, writeDynamicValue, obj.value);
    if (obj.diagnostics) for (const item of obj.diagnostics) pbf.writeMessage(2, writeDiagnostic, item);
}

export function writeTimestamp(obj: DeepPartial<Timestamp>, pbf: PbfWriter): void;
export function writeTimestamp(obj, pbf) {
    if (obj.seconds) pbf.writeVarintField(1, obj.seconds);
    if (obj.nanos) pbf.writeVarintField(2, obj.nanos);
}

export function writeOpenEphemeralResponse(obj: DeepPartial<OpenEphemeralResponse>, pbf: PbfWriter): void;
export function writeOpenEphemeralResponse(obj, pbf) {
    if (obj.diagnostics) for (const item of obj.diagnostics) pbf.writeMessage(1, writeDiagnostic, item);
    if (obj.renewAt) pbf.writeMessage(2, writeTimestamp, obj.renewAt);
    if (obj.result) pbf.writeMessage(3, writeDynamicValue, obj.result);
    if (obj.private != null) pbf.writeBytesField(4, obj.private);
}

export function writeRenewEphemeralResponse(obj: DeepPartial<RenewEphemeralResponse>, pbf: PbfWriter): void;
export function writeRenewEphemeralResponse(obj, pbf) {
    if (obj.diagnostics) for (const item of obj.diagnostics) pbf.writeMessage(1, writeDiagnostic, item);
    if (obj.renewAt) pbf.writeMessage(2, writeTimestamp, obj.renewAt);
    if (obj.private != null) pbf.writeBytesField(3, obj.private);
}

export function readListResourceRequest(pbf: PbfReader, end?: number): ListResourceRequest;
export function readListResourceRequest(pbf, end) {
    const obj = {typeName: "", config: undefined, includeResourceObject: false, limit: 0};
    let field;
    while ((field = pbf.nextField(end))) {
        if (field === 1) obj.typeName = pbf.readString();
        else if (field === 2) obj.config = readDynamicValue(pbf, pbf.readVarint() + pbf.pos, obj.config);
        else if (field === 3) obj.includeResourceObject = pbf.readBoolean();
        else if (field === 4) obj.limit = pbf.readVarint(true);
    }
    return obj;
}

export function writeListResourceEvent(obj: DeepPartial<ListResourceEvent>, pbf: PbfWriter): void;
export function writeListResourceEvent(obj, pbf) {
    if (obj.identity) pbf.writeMessage(1, writeIdentity, obj.identity);
    if (obj.displayName) pbf.writeStringField(2, obj.displayName);
    if (obj.resourceObject) pbf.writeMessage(3, writeDynamicValue, obj.resourceObject);
    if (obj.diagnostics) for (const item of obj.diagnostics) pbf.writeMessage(4, writeDiagnostic, item);
}

export function writeActionSchema(obj: DeepPartial<ActionSchema>, pbf: PbfWriter): void;
export function writeActionSchema(obj, pbf) {
    if (obj.schema) pbf.writeMessage(1, writeSchema, obj.schema);
}

export function writeInvokeActionProgress(obj: DeepPartial<InvokeActionProgress>, pbf: PbfWriter): void;
export function writeInvokeActionProgress(obj, pbf) {
    if (obj.message) pbf.writeStringField(1, obj.message);
}

export function writeInvokeActionEvent(obj: DeepPartial<InvokeActionEvent>, pbf: PbfWriter): void;
export function writeInvokeActionEvent(obj, pbf) {
    if (obj.progress) pbf.writeMessage(1, writeInvokeActionProgress, obj.progress);
    if (obj.completed) pbf.writeMessage(2, writeOutcome, obj.completed);
}
