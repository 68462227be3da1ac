package dicewright

import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.withContext
import java.io.File
import java.io.IOException
import java.io.RandomAccessFile

/**
 * Where an app keeps its seats, one for each table. A ticket holds the seat's token, so keep it as you would a password.
 * A method must throw if it could not store, and then nothing is sent.
 */
public interface TicketStore {
    /** The last ticket that was saved for a table, if any. */
    public suspend fun load(session: String): String?

    public suspend fun save(session: String, ticket: String)

    /**
     * Stores a text under a name unless one is there, in one atomic step, and gives the text that is there afterwards.
     * This keeps a lockstep share from going to two different locks. The text may be empty.
     */
    public suspend fun claim(session: String, name: String, text: String): String
}

/** Keeps each table in a folder of its own. On Android, put [folder] under `context.noBackupFilesDir`. */
public data class FileTicketStore(private val folder: File) : TicketStore {
    override suspend fun load(session: String): String? =
        onDisk(session) { resolve(TICKET).takeIf { it.exists() }?.readText()?.let(::withChanges) }

    override suspend fun save(session: String, ticket: String): Unit = onDisk(session) {
        // Renamed into place, so that a crash leaves the old ticket or the new one.
        val draft = File.createTempFile("ticket", null, made())
        try {
            draft.writeThrough(ticket)
            when {
                File.separatorChar == '\\' -> Windows.replace(resolve(TICKET), draft)
                !draft.renameTo(resolve(TICKET)) -> throw IOException("could not replace ${resolve(TICKET)}")
            }
        } finally {
            draft.delete()
        }
    }

    override suspend fun claim(session: String, name: String, text: String): String = onDisk(session) {
        // Whoever reads it before the winner has written finds it empty, which sends no share.
        val file = made().resolve("claim-${escaped(name)}")
        if (file.createNewFile()) text.also { file.writeThrough(it) } else file.readText()
    }

    /** Deletes all that is kept of a table. */
    public suspend fun forget(session: String): Unit =
        onDisk(session) { if (!deleteRecursively()) throw IOException("could not delete $this") }

    /** Adds to the ticket's file, unless it no longer ends with [mark]. */
    internal suspend fun append(session: String, mark: String, text: String): Boolean = onDisk(session) {
        resolve(TICKET).isFile &&
            RandomAccessFile(resolve(TICKET), "rw").use { file ->
                val end = ByteArray(mark.length)
                file.seek((file.length() - end.size).coerceAtLeast(0))
                file.read(end)
                (end.decodeToString() == mark).also { if (it) file.apply { write(text.toByteArray()) }.fd.sync() }
            }
    }

    private suspend fun <T> onDisk(session: String, work: File.() -> T): T =
        withContext(Dispatchers.IO) { folder.resolve("table-${escaped(session)}").work() }
}

private const val TICKET = "ticket.json"

/** The folder, which only its owner may enter. */
private fun File.made() = apply {
    if (mkdirs() && setExecutable(false, false)) setExecutable(true, true)
}

private fun File.writeThrough(text: String) = outputStream().use {
    it.write(text.toByteArray())
    it.fd.sync()
}
