import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import org.apache.kafka.tools.consumer.group.ConsumerGroupCommand;

/** Runs Apache's --validate-regex on each line of stdin, without a JVM for each. */
public final class Re2Verdicts {
    public static void main(String[] args) {
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).lines()
                .forEach(line -> ConsumerGroupCommand.main(new String[] {"--validate-regex=" + line}));
    }
}
