package mazegrade;

import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** Stands in for the library's clocks and random numbers, so that a run can be repeated and never waits. */
public final class Repeatable {
    private static final long EPOCH_MILLIS = 1600000000000L;
    private static final long SEED = Long.parseLong(Start.setting("MAZEGRADE_SEED"));
    private static final Bounded RANDOM = new Bounded(SEED);
    private static long nanos;

    /** With the methods of {@code ThreadLocalRandom} that older versions of {@code Random} lack. */
    public static final class Bounded extends Random {
        Bounded(long seed) {
            super(seed);
        }

        public int nextInt(int least, int bound) {
            return least + nextInt(bound - least);
        }
    }

    public static long seed() {
        return RANDOM.nextLong();
    }

    public static Bounded current() {
        return RANDOM;
    }

    public static double random() {
        return RANDOM.nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, RANDOM);
    }

    public static UUID randomUUID() {
        return new UUID(seed() & ~0xf000L | 0x4000L, seed() >>> 2 | Long.MIN_VALUE);
    }

    /** This kind takes all of its numbers from the seed, if it is given one before it is used. */
    public static SecureRandom secureRandom() {
        try {
            SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
            random.setSeed(seed() | 1);
            return random;
        } catch (NoSuchAlgorithmException missing) {
            return new SecureRandom();
        }
    }

    /** Each look takes a millisecond, so that a loop which waits for the clock ends. */
    public static synchronized long nanoTime() {
        nanos += 1000000;
        return SEED % 1000000000000L * 1009 + nanos;
    }

    public static long currentTimeMillis() {
        return EPOCH_MILLIS + nanoTime() / 1000000;
    }

    public static Clock clock() {
        return Clock.fixed(Instant.ofEpochMilli(currentTimeMillis()), ZoneOffset.UTC);
    }

    public static void sleep(long millis) throws InterruptedException {
        sleep(TimeUnit.MILLISECONDS, millis);
    }

    /** Other threads may be waiting for the one that sleeps to let them run. */
    public static void sleep(TimeUnit unit, long span) throws InterruptedException {
        nanos += unit.toNanos(span);
        Thread.sleep(Thread.activeCount() > 1 ? Math.min(unit.toMillis(span), 1) : 0);
    }
}
