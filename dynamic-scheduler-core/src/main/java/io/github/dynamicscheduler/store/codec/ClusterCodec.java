package io.github.dynamicscheduler.store.codec;

import io.github.dynamicscheduler.store.model.NodeRecord;
import io.github.dynamicscheduler.store.model.SourceRecord;
import java.util.Set;

/** Encodes and decodes the fields of node and source records that no query filters on. */
public final class ClusterCodec {

    private ClusterCodec() {}

    public static String encodeNode(NodeRecord node) {
        return new FieldWriter()
                .writeText(node.version())
                .writeLong(node.versionSince())
                .writeList(node.jobs(), FieldWriter::writeText)
                .writeList(node.sources(), FieldWriter::writeText)
                .toString();
    }

    /** If {@code details} is malformed the lease still counts, and the node's next renewal overwrites the text. */
    public static NodeRecord decodeNode(String id, long startedAt, long expiresAt, String details) {
        FieldReader fields = new FieldReader(details);
        try {
            return new NodeRecord(
                    id,
                    startedAt,
                    expiresAt,
                    fields.readText(),
                    fields.readLong(),
                    Set.copyOf(fields.readList(FieldReader::readText)),
                    Set.copyOf(fields.readList(FieldReader::readText)));
        } catch (RuntimeException _) {
            return new NodeRecord(id, startedAt, expiresAt, "", 0, Set.of(), Set.of());
        }
    }

    public static String encodeSource(SourceRecord source) {
        return new FieldWriter()
                .writeLong(source.attemptedAt())
                .writeLong(source.readAt())
                .writeLong(source.taskCount())
                .writeText(source.failure())
                .writeList(source.problems(), FieldWriter::writeText)
                .toString();
    }

    /** Returns an empty record if {@code details} is malformed. The next sync overwrites the text. */
    public static SourceRecord decodeSource(String name, String details) {
        FieldReader fields = new FieldReader(details);
        try {
            return new SourceRecord(
                    name,
                    fields.readLong(),
                    fields.readLong(),
                    fields.readInt(),
                    fields.readNullableText(),
                    fields.readList(FieldReader::readText));
        } catch (RuntimeException _) {
            return SourceRecord.createEmpty(name);
        }
    }
}
