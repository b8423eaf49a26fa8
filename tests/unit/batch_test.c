/* What goes into a batch comes out of it, also when it is halved. */
#include "model/batch.h"
#include "unit.h"

enum {
    MOST_RECORDS = 12,
    MOST_HEADERS = 3,
};

struct sample {
    struct record record;
    struct header headers[MOST_HEADERS];
    struct origin origin;
};

static struct slice random_field(void)
{
    return random_below(4) ? random_bytes(random_below(40), (struct slice){0}) : (struct slice){0};
}

static void make_sample(struct sample *sample, int64_t line)
{
    sample->record = (struct record){
        .key = random_field(),
        .value = random_field(),
        .headers = sample->headers,
        .header_count = random_below(MOST_HEADERS + 1),
        .timestamp = number_of(-line),
    };
    for (size_t i = 0; i < MOST_HEADERS; i++)
        sample->headers[i] = (struct header){random_field(), random_field()};
    sample->origin = (struct origin){line, random_bytes(20, (struct slice){0})};
}

static void expect_record(const struct outgoing *record, const struct sample *sample)
{
    const char *field = record->fields;

    assert_int_equal(record->timestamp, sample->record.timestamp.value);
    assert_int_equal(record->position, 2 * sample->origin.line);
    assert_int_equal(record->header_count, sample->record.header_count);
    assert_true(slice_equal(outgoing_take_field(&field), sample->record.key));
    assert_true(slice_equal(outgoing_take_field(&field), sample->record.value));
    for (size_t i = 0; i < record->header_count; i++) {
        assert_true(slice_equal(outgoing_take_field(&field), sample->headers[i].key));
        assert_true(slice_equal(outgoing_take_field(&field), sample->headers[i].value));
    }
    assert_int_equal(outgoing_origin(record).line, sample->origin.line);
    assert_true(slice_equal(outgoing_origin(record).source, sample->origin.source));
}

static void expect_batch(const struct batch *batch, const struct sample *samples)
{
    struct batch sum = {0};

    for (const struct outgoing *each = batch_first(batch); each; each = batch_next(batch, each)) {
        const struct sample *sample = &samples[sum.count++];

        expect_record(each, sample);
        sum.header_count += sample->record.header_count;
        sum.bytes += batch_size_of(&sample->record);
    }
    assert_int_equal(batch->count, sum.count);
    assert_int_equal(batch->header_count, sum.header_count);
    assert_int_equal(batch->bytes, sum.bytes);
}

TEST(both_halves_keep_every_field)
{
    for (int round = 0; round < ROUNDS; round++) {
        struct sample samples[MOST_RECORDS];
        size_t count = 1 + random_below(MOST_RECORDS);
        struct batch batch = {0};
        struct batch rest = {0};

        for (size_t i = 0; i < count; i++) {
            make_sample(&samples[i], (int64_t)i + 1);
            batch_add(&batch, &samples[i].record, &samples[i].origin, 2 * samples[i].origin.line);
        }
        batch_halve(&batch, &rest);
        assert_int_equal(rest.count, count / 2);
        assert_int_equal(batch.count + rest.count, count);
        expect_batch(&batch, samples);
        expect_batch(&rest, samples + batch.count);
        buffer_free(&batch.packed);
        buffer_free(&rest.packed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_halves_keep_every_field),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
