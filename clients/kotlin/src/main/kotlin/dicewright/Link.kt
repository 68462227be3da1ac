package dicewright

import com.google.gson.JsonParseException
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.Job
import kotlinx.coroutines.NonCancellable
import kotlinx.coroutines.async
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.withContext
import kotlinx.coroutines.withTimeoutOrNull
import java.io.EOFException
import java.io.IOException
import java.net.HttpURLConnection
import java.net.URI
import java.net.URLEncoder
import kotlin.time.Duration
import kotlin.time.Duration.Companion.milliseconds
import kotlin.time.Duration.Companion.seconds
import kotlin.time.DurationUnit

internal class Request(
    val method: String,
    val path: String,
    val body: String? = null,
    val token: String? = null,
    /** Every attempt has the same idempotency key, so the request is carried out once. */
    val key: String? = null,
    /** The seconds for which the service may hold a long-poll. */
    val wait: Int? = null,
)

/** Single attempts at a request: time-outs, and turning what comes back into JSON text or an error. */
internal class Link(
    private val url: String,
    private val apiKey: String?,
    private val timeout: Duration,
    val patience: Duration,
) {
    init {
        require(url.matches(Regex("(?i)https?://\\S+"))) { "the service's URL must start with http:// or https://" }
        require(timeout.isPositive() && !patience.isNegative()) { "timeout must be above 0, and patience 0 or more" }
        require(isHeader(apiKey)) { "the API key must be printable ASCII, with no space around it" }
    }

    // From then on the setup is known to be right. A bad certificate is then more likely a hotel's Wi-Fi, and may pass.
    @Volatile private var hasWorked = false

    suspend fun attempt(request: Request): Outcome = coroutineScope {
        require(isHeader(request.token)) { "the token must be printable ASCII, with no space around it" }
        val connection = URI(url.trimEnd('/') + request.path).toURL().openConnection() as HttpURLConnection
        val exchange = async(Dispatchers.IO) { runCatching { connection.exchange(request) } }
        try {
            exchange.await().getOrThrow() // what a hang-up makes it throw must not replace the cancellation
        } finally {
            if (!exchange.isCompleted) connection.hangUp(exchange)
        }
    }

    /** Only this ends a read that is waiting. It does nothing to a connection that is still opening, so it is repeated. */
    private suspend fun HttpURLConnection.hangUp(exchange: Job) = withContext(NonCancellable + Dispatchers.IO) {
        do {
            runCatching { disconnect() } // the JVM's is not safe against a request that is just beginning or ending
        } while (withTimeoutOrNull(HANG_UP_AGAIN) { exchange.join() } == null)
    }

    private fun HttpURLConnection.exchange(request: Request): Outcome {
        val what = "${request.method} ${request.path}"
        requestMethod = request.method
        instanceFollowRedirects = false // a redirect would carry the API key elsewhere
        useCaches = false
        connectTimeout = timeout.toInt(DurationUnit.MILLISECONDS)
        readTimeout = (timeout + (request.wait ?: 0).seconds).toInt(DurationUnit.MILLISECONDS)
        setRequestProperty("Accept", "application/json")
        apiKey?.let { setRequestProperty("X-API-Key", it) }
        request.token?.let { setRequestProperty("Authorization", "Bearer $it") }
        request.key?.let { setRequestProperty("Idempotency-Key", it) }
        try {
            if (request.method == "POST" || request.method == "PUT") {
                setRequestProperty("Content-Type", "application/json")
                doOutput = true
                outputStream.use { it.write(request.body.orEmpty().toByteArray()) }
            }
            val bytes = (if (responseCode < 400) inputStream else errorStream)?.use { it.readBytes() } ?: ByteArray(0)
            if (bytes.size < contentLength || responseCode < 0) throw EOFException("the answer was cut short")
            val text = bytes.decodeToString()
            if (responseCode in 200..299 && objectIn(text) != null) return Outcome(text).also { hasWorked = true }
            val retryAfter = getHeaderField("Retry-After")?.toIntOrNull()?.coerceAtLeast(0)
            return Outcome(text, errorOf(what, responseCode, text), responseCode, retryAfter)
        } catch (error: IOException) {
            return unreachable(what, error)
        } catch (error: SecurityException) {
            return unreachable(what, error)
        }
    }

    private fun unreachable(what: String, error: Exception): Outcome {
        val fault = setupFault(error)
        val why = fault?.let { "$it (${error.message})" } ?: error.message
        val unreachable = UnreachableException("$what did not get through: $why", error)
        return Outcome("", unreachable, isHopeless = fault != null && !hasWorked)
    }
}

internal class Outcome(
    val text: String,
    val error: DicewrightException? = null,
    val status: Int? = null,
    val retryAfter: Int? = null,
    /** No later attempt would fare better. */
    val isHopeless: Boolean = false,
)

internal fun escaped(name: String): String = URLEncoder.encode(name, "UTF-8").replace("+", "%20")

internal fun isHeader(text: String?) = text == null || text.matches(HEADER)

private fun errorOf(what: String, status: Int, text: String) = try {
    refusal(Problem.fromJson(text))
} catch (_: JsonParseException) {
    BadAnswerException("$what got a $status that is not the service's JSON: ${TEXT_START.find(text)?.value}")
}

private val HANG_UP_AGAIN = 50.milliseconds
private val HEADER = Regex("[!-~]([ -~]*[!-~])?")
private val TEXT_START = Regex("[ -~]{0,120}")
