import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.dbms.api.DatabaseManagementServiceBuilder;

/** Neo4j with only its Bolt connector, until the process ends. Arguments: folder, port and password. */
public class Server {
    private static final String SETTINGS = """
            server.bolt.enabled=true
            server.bolt.listen_address=127.0.0.1:%1$s
            server.bolt.advertised_address=127.0.0.1:%1$s
            server.bolt.telemetry.enabled=false
            dbms.usage_report.enabled=false
            dbms.security.auth_enabled=true
            server.memory.pagecache.size=128m
            db.tx_log.preallocate=false
            """;

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        Path settings = Files.writeString(folder.resolve("neo4j.conf"), SETTINGS.formatted(arguments[1]));
        DatabaseManagementService service =
                new DatabaseManagementServiceBuilder(folder).loadPropertiesFromFile(settings).build();
        Runtime.getRuntime().addShutdownHook(new Thread(service::shutdown));
        service.database("system").executeTransactionally(
                "CREATE OR REPLACE USER neo4j SET PASSWORD $password CHANGE NOT REQUIRED",
                Map.of("password", arguments[2]));
        System.out.println("Ready for connections");
        Thread.currentThread().join();
    }
}
