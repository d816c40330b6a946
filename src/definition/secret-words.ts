import { anyWord } from "./words.js";

// These words mark secrets. The first group is for the names of fields.

const SECRET = new RegExp(
  "(^|_)(password|passwd|passphrase|pwd|(api|app|client)?secret|(access|api|auth|refresh)?token|credentials?|authorization(_header)?|" +
    "(api|private|secret|secret_access|encryption|signing|license)_?key(_pem)?)s?$",
);
const NO_SECRET = /(^|_)(page|next|continuation|pagination|sync|idempotency)_token$/;

export function soundsSecret(name: string): boolean {
  return SECRET.test(name) && !NO_SECRET.test(name);
}

/** Such a field may as well name something, so it is no secret where it addresses an object. */
export const LIKELY_SECRET = new RegExp(
  "_keys?(_(pem|data|material|base64|b64))?$|(^|_)(pass|pin|psk|dsn|connection_string|kubeconfig|" +
    "(password|secret|token)_hash|hashed_password|card_number|cvc|cvv|pan|iban|ssn|security_code)$|" +
    "(^|_)(secrets?|credentials?|secure|auth|private_key|service_account)_(json|json_data|data|config|" +
    "settings|values?|map|env|vars|variables|params|fields|string|text|content|plaintext|binary)$",
);
export const IDENTIFYING_KEY = new RegExp(
  "(^|_)((public|pub|publishable|authorized)(_[a-z0-9]+)?|partition|sort|range|hash|shard|cluster|primary|foreign|" +
    "unique|index|cache|idempotency|dedup|group|object|row|tag|label|field|attribute|property|" +
    "metadata|topology|project|issue|flag|feature|environment|parent|lookup|external|request|" +
    "response|allowed|managed)_keys?(_|$)",
);

/** A resource with such a noun exists to hold a secret, and has it in a `PAYLOAD` field. */
const HOLDER = /(^|_)(secret|key|token|credential|password)$/;
const PUBLIC_HOLDER = /(^|_)(public|ssh|gpg|pgp|deploy)_?key$/;
export const PAYLOAD =
  /^(value|data|string_data|content|payload|plaintext|text|key|material|code)$/;
export const SENT_HEADERS = /^(?!.*(response|security|passthrough|allow|expose))\w*headers$/;
export const ENVIRONMENT = /(^|_)(envs?|environments?|vars?|variables?)$/;
/** Some secrets have rarer names, and some URLs let in whoever knows them. */
export const ALSO_SECRET = new RegExp(
  [
    "(password|passwd|passcode|secret|(auth|access|private|secret|shared)key|connectionstring)(_?v?\\d)?$",
    "(^|_)(password|secret|token|(api|private|secret)_key)_(confirm\\w*|answer\\d?|private|encrypted|" +
      "hashed|base(64)?|b64|hex|raw|plain(text)?|value|string|pem|pkcs_?\\d+)$",
    "(^|_)(social_security|passport|national_(id|insurance))(_(number|no))?$",
    "(^|_)(auth_hash|salt|totp|otp|jwt|bearer|mnemonic|user_data|keytab|(encrypted|headers?)_values?)$",
    "(^|_)(p12|pfx|pkcs_?12|keystore)(_(cert\\w*|file|data|encoded|content))?$",
    "(^|_)(auth|authorization|access|recovery|backup|activation|pass)_?codes?$",
    "(hook|slack|discord|(^|_)(secret|signed|presigned|sas|upload|connection|database|db|jdbc|redis|amqp))_ur[li]$",
    "(^|_)((trigger|join|invite|invitation|magic)(_accept\\w*)?_(ur[li]|link)|(db|database|sql)_connection)$",
    "(^|_)(access|login|sign_?in|reset|activation|confirmation|auth_setup)_link$",
    "(^|_)(api_key_(server|client)(_side)?|service_account_(contents?|key_file_contents?))$",
    "(^|_)(auth_conf|(payment(_method)?|card)_nonce)$",
    "(^|_)(deploy_hook|(slack|discord|teams|incoming)_webhook)$",
  ].join("|"),
);
/** Whoever knows such a value can connect or join, or is let through. */
export const ADMITS = new RegExp(
  "(^|_)((connect(ion)?|pairing|join|invit(e|ation)|enroll?ment)_code|kek|headers_verification)$",
);
/** Beside a password or a shared secret, such a field is more key material. */
export const KEY_MATERIAL = /^keys$|(^|_)key_?wrap_(?!format|type|mode)/;
/** An object of this name that the spec does not describe says how to connect, and as whom. */
export const CONNECTION = /(^|_)connection_(info|information|details|param(eter)?s)$/;
/** In an object that is named like a secret, such a member only describes that secret. */
export const ABOUT_A_SECRET =
  /(^|_)(type|kind|status|state|description|label|title|scopes?|version|provider|method|mode|format|prefix|ur[li]|href|links?|self|path|arn|ref|region|namespace|e?mail|user|username|owner|host|port|address|domain|endpoint|identifier|source|usage|permissions?|at|on|by|date|time|created|updated|modified|expir\w+)$/;
/** The `value` in such an object is what somebody signs in with. */
export const SIGN_IN = /(^|_)(login|sign_?in|auth|authentication)$/;
/** Beside or below such a name, an account number is a bank's. */
export const BANKING = /(^|_)(bank|routing_number|sort_code|iban|bic|swift)(_|$)/;
/** Beside a value, such a field says whether that value is a secret. */
export const SECRET_FLAG = /^(is_)?(secret|secured?|sensitive|encrypted|masked)$/;
/** Beside a value, a field that can have such a value says the same. */
export const SECRET_KIND =
  /^(secret|password|concealed|secure|encrypted|sensitive)(_?(text|string))?$/i;
/** An object with such a noun calls the API, or is called by it, and proves itself by its `key`. */
export const KEY_BEARER =
  /(^|_)(app|application|client|consumer|guest|device|agent|integration|(web)?hook|licen[cs]ee?)$/;

/** Such a field is a credential, although it is named like an id. */
export const SECRET_ID = /(^|_)(secret|token)_id$/;
/** The description of such a field may say whether its key is private or public. */
export const KEY_NAME = /(^|_)(keys?|pem)(_|$)/;
/** The `key` of an object with such a noun is the credential itself. */
export const CREDENTIAL_NOUN = /(.key|token)$/;
/** Such a field is hidden even if it is a number. */
export const CARD_DATA = /^(card_number|cvc|cvv)$/;
/** Beside such a field, a `number` is a card's. */
export const CARD_CODE = /^cv[cv]2?$/;
/** A resource that is called a card and has such a field is a payment card. */
export const CARD_DETAIL = /^(cv[cv]|exp)/;
/** A list of this name holds values. Another, such as `environments`, holds only names. */
export const ENVIRONMENT_LIST = /(env|^environment|env(ironment)?_var(iable)?s)$/;
/** A server presents such a field, or these headers, to another on the user's behalf. */
export const SENT_CREDENTIAL = /^((basic|http|proxy)_)?auth$|^cookies$/;
export const ADDED_HEADERS = /^(custom|extra|additional|auth|webhook)_(http_)?headers$/;
/** A health check goes to the object itself, and to nobody who asks for a credential. */
export const HEALTH_CHECK = /probe|lifecycle|health_?check/i;

/** An object with such a noun signs in to another system, with what its open `SETTINGS` hold. */
export const CONNECTS =
  /(^|_)(integration|connection|connector|(data_?)?source|destination|plugin|provider|sink|notifier|transport)(_config(uration)?)?$/;
export const SETTINGS =
  /(^|_)(config|configuration|settings|options|param(eter)?s|properties)$|^(data|extra)$/;
/** Beside a choice of such services, a `url` is one that lets anybody post there. */
export const CHAT_SERVICE = /^(slack|discord|(ms_?)?teams|mattermost)$/i;
/** An extension with such a name marks its schema as a secret, whoever defined it. */
export const SECRET_MARK =
  /^x(?!.*[-_]no[nt]?[-_]).*[-_](secret|sensitive|encrypted|confidential|password|redact(ed)?)$/i;
/** These are the private numbers of an RSA key, by their longer names. */
export const PRIVATE_IN_RSA = /^(prime_?[pq12]|private_exponent)$/;
/** These members of a JSON Web Key are private (RFC 7518). */
export const PRIVATE_IN_JWK = /^(d|p|q|dp|dq|qi|k|oth)$/;

/** An object of such a name holds a secret in its plain members. */
export function enclosesSecret(name: string): boolean {
  return soundsSecret(name) || /(code|password|secret)$/.test(ALSO_SECRET.exec(name)?.[0] ?? "");
}

/** An SNMP community is a password. Other communities, such as BGP's, are not. */
export function isCommunity(name: string, place: string): boolean {
  if (/(^|_)community_strings?$/.test(name)) return true;
  return /(^|_)communit(y|ies)(_name)?$/.test(name) && /snmp/i.test(`${place} ${name}`);
}

export function isPublicHolder(noun: string): boolean {
  return PUBLIC_HOLDER.test(noun);
}

export function isSecretHolder(noun: string): boolean {
  return HOLDER.test(noun) && !isPublicHolder(noun);
}

// The second group is for descriptions.

export const SAYS_SECRET =
  /\b(private key|PEM[- ]encoded (\w+ )?key)\b|^(\w+ ){0,2}(secret|access) key\b/i;
export const SAYS_CREDENTIAL = /\b(authenticat\w+|API key|secret)\b/i;
export const SAYS_KEY_OF_ACCESS =
  /\b(access|app|application|client|licen[cs]e|auth\w*|signing|encryption|shared|stream\w*) key\b/i;
export const SAYS_HOLDS_CREDENTIALS =
  /^[^.]{0,80}\b(credentials|secrets|auth(entication)? (data|details|info\w*|config\w*|param\w+))\b/i;
export const SAYS_MASKED = /\b(masked|redacted|obfuscated)\b/i;
export const SAYS_SIGNED_URL = /\b(pre-?)?signed (\w+ )?(url|link)\b/i;
/** A description that is no more than this names a private key, whatever the field is called. */
export const SAYS_IS_PRIVATE_KEY = /^\W*((?!of |for |to |if |use )[\w-]+ ){0,3}private key\W*$/i;
/** Such a key is all that a link needs to let someone in. */
export const SAYS_KEY_OF_LINK =
  /\b(key|slug|code|token)\b[^.]{0,40}\b(signing|invit(e|ation)|unsubscribe|reset|login|magic) (link|url)\b/i;
export const SAYS_PUBLIC = /\b(public|ssh|gpg|pgp) keys?\b|\b(name|id|identifier|path|url) of\b/i;
export const SAYS_IS_SECRET =
  /^\W*((?!of |for |to |if |when |whether |in |with |use )[\w'-]+ ){0,4}(secret|password|passphrase|(social security|credit card) number|(api|access|auth\w*|bearer) (key|token))( value| string)?( (for|to|used|that|which|of|with)\b|[.,;]|$)/i;
/** A parameter is hidden only if its description begins by calling it a key or a token. */
export const SAYS_IS_CREDENTIAL =
  /^\W*(your |the |an? |\w+ (?=auth))?(api|secret|access|auth\w*) (key|token)\b(?! (id|name|uuid)|'s)/i;

// The third group is for headers and security schemes, whose names say less than a field's.

const CREDENTIALS = ["key", "token", "secret"];
const SESSIONS = ["session(_id)?", "jwt"];

/** Other security schemes carry a user's name, a one-time code or a request to act as someone else. */
export const KEY_SCHEME = new RegExp(anyWord(CREDENTIALS, "^authorization$"), "i");
/** A probe asks the server, so it can afford to try any name with "auth". */
export const POSSIBLE_KEY_SCHEME = new RegExp(anyWord(CREDENTIALS, "auth"), "i");
/** Hiding a header's value for nothing costs little, so this test is the widest. */
export const SECRET_HEADER = new RegExp(anyWord(CREDENTIALS, "auth", "pass", "cookie"), "i");
/** A required header with such an ending is a credential, even where `soundsSecret` says no. */
export const CREDENTIAL_HEADER = new RegExp(
  `${anyWord("key", SESSIONS, "auth", "authentication")}$`,
);
/** A doubt is enough to keep a header out of the provider's plain settings. */
export const POSSIBLE_CREDENTIAL_HEADER = new RegExp(
  `${anyWord("key", SESSIONS, "auth\\w*", "cookie")}$`,
);
export const NO_CREDENTIAL =
  /^authorization$|idempoten|(request|partition|csrf|xsrf)_?(key|token)$/;
/** A parameter `key` is the caller's own by such a description, and otherwise picks an object. */
export const SAYS_CALLERS_KEY = /\bfor authentication\b|^\W*your (\w+ )?API key\b/i;
