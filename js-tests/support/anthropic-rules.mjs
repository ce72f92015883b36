// What the Anthropic API documents as an invalid request. Each function lists the faults that it finds.

const FIELDS = new Set(
  'model max_tokens messages system tools tool_choice output_config thinking metadata stop_sequences stream service_tier cache_control'.split(
    ' ',
  ),
);
const STRICT_KEYWORDS = new Set(
  'type description title properties required additionalProperties items minItems enum const anyOf allOf default pattern $ref $defs'.split(
    ' ',
  ),
);
const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'];
const IDENTIFIER = /^[\w-]{1,64}$/;

/**
 * @param {any} schema
 * @returns {string[]}
 */
function strictSchemaFaults(schema) {
  const unknown = Object.keys(schema).filter((keyword) => !STRICT_KEYWORDS.has(keyword));
  const parts = [
    ...Object.values({ ...schema.properties, ...schema.$defs }),
    ...[schema.items, schema.anyOf, schema.allOf].flat().filter(Boolean),
  ];
  return [
    ...unknown.map((keyword) => `strict tools do not support ${keyword}`),
    schema.type === 'object' && schema.additionalProperties !== false && 'additionalProperties must be false',
    schema.enum && Array.isArray(schema.type) && `enum values do not match the declared type ${schema.type}`,
    schema.enum?.some((value) => value instanceof Object) && 'enum values must be simple',
    schema.anyOf && (schema.type || schema.properties) && 'anyOf must not stand beside type or properties',
    !['type', 'anyOf', 'allOf', 'enum', 'const', '$ref'].some((keyword) => keyword in schema) &&
      'a schema must have a type',
    schema.minItems > 1 && 'minItems must be 0 or 1',
    ...parts.flatMap(strictSchemaFaults),
  ].filter(Boolean);
}

/**
 * @param {any} body The parameters of one message.
 * @returns {string[]}
 */
export function messageFaults(body) {
  const { model, max_tokens: maxTokens, messages = [], system = [], tools = [] } = body;
  const alwaysThinks = /^claude-(sonnet|opus)-5-[56]/.test(model);
  const contents = [system, ...messages.map((message) => message.content)];
  const blocks = contents.flatMap((content) => (typeof content === 'string' ? { text: content } : content));
  const cacheMarks = [...blocks, ...tools].flatMap((block) => block.cache_control ?? []);
  const effort = body.output_config?.effort;
  return [
    ...Object.keys(body).map((field) => !FIELDS.has(field) && `${field}: extra inputs are not permitted`),
    !(Number.isInteger(maxTokens) && maxTokens >= 1 && maxTokens <= 128_000) && 'max_tokens is out of range',
    messages.at(-1)?.role !== 'user' && 'the conversation must end with a user message',
    blocks.some((block) => block.text?.trim() === '') && 'text blocks must not be empty',
    cacheMarks.length > 4 && 'at most 4 blocks may have cache_control',
    cacheMarks.some((mark) => mark.type !== 'ephemeral') && 'cache_control must be ephemeral',
    alwaysThinks &&
      ['any', 'tool'].includes(body.tool_choice?.type) &&
      'this model cannot be forced to use a tool',
    alwaysThinks && body.thinking && body.thinking.type !== 'adaptive' && 'this model always thinks',
    effort &&
      (!EFFORTS.includes(effort) || model.startsWith('claude-haiku-4')) &&
      'this effort is not supported',
    ...tools.flatMap((tool) => [
      !IDENTIFIER.test(tool.name) && 'a tool name is not valid',
      tool.input_schema?.type !== 'object' && 'input_schema must be an object',
      ...(tool.strict ? strictSchemaFaults(tool.input_schema) : []),
    ]),
  ].filter(Boolean);
}

/**
 * @param {any} body The parameters of a new batch. Its messages are validated only as they are run.
 * @returns {string[]}
 */
export function batchFaults({ requests = [] }) {
  const ids = requests.map((request) => request.custom_id);
  return [
    (ids.length === 0 || ids.length > 100_000) && 'a batch has 1 to 100,000 requests',
    new Set(ids).size < ids.length && 'custom_id must be unique',
    ids.some((id) => !IDENTIFIER.test(id)) && 'a custom_id is not valid',
  ].filter(Boolean);
}
