import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.util.Base64;
import javax.net.ssl.SSLContext;

/**
 * An OIDC token endpoint on 127.0.0.1. Arguments: HTTP_PORT HTTPS_PORT SECRET KEY_SET_FILE.
 * It prints the body of each request, and signs a token for the client "app" or for any assertion.
 */
public final class TokenEndpoint {
    private static KeyPair keys;
    private static String secret;

    public static void main(String[] args) throws Exception {
        keys = KeyPairGenerator.getInstance("RSA").generateKeyPair();
        secret = args[2];
        HttpsServer secure = HttpsServer.create(loopback(args[1]), 0);
        secure.setHttpsConfigurator(new HttpsConfigurator(SSLContext.getDefault()));
        for (HttpServer server : new HttpServer[] {HttpServer.create(loopback(args[0]), 0), secure}) {
            server.createContext("/token", TokenEndpoint::answer);
            server.start();
        }
        RSAPublicKey key = (RSAPublicKey) keys.getPublic();
        Files.writeString(Path.of(args[3]), """
            {"keys":[{"kty":"RSA","kid":"only","n":"%s","e":"%s"}]}
            """.formatted(encode(key.getModulus().toByteArray()), encode(key.getPublicExponent().toByteArray())));
    }

    private static InetSocketAddress loopback(String port) {
        return new InetSocketAddress("127.0.0.1", Integer.parseInt(port));
    }

    private static void answer(HttpExchange exchange) throws IOException {
        String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        String basic = exchange.getRequestHeaders().getFirst("Authorization");
        String login = basic == null ? "" : new String(Base64.getDecoder().decode(basic.substring(6)), UTF_8);
        boolean known = login.equals("app:" + secret) || form.contains("assertion=");
        // Like a careless server, it repeats the login that it refuses.
        byte[] body = (known ? "{\"access_token\":\"" + token() + "\"}"
                             : "{\"error\":\"invalid_client " + login + "\"}").getBytes(UTF_8);

        System.out.println(form);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(known ? 200 : 401, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    private static String token() throws IOException {
        long now = System.currentTimeMillis() / 1000;
        String claims = """
            {"sub":"app","iss":"tests","aud":"kafka","iat":%d,"exp":%d}""".formatted(now, now + 3600);
        // librdkafka 2.14 reads past claims whose base64 needs no padding, which ASan reports.
        claims += claims.length() % 3 == 0 ? " " : "";
        String signed = encode("{\"alg\":\"RS256\",\"kid\":\"only\"}".getBytes(UTF_8)) + "." + encode(claims.getBytes(UTF_8));
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initSign(keys.getPrivate());
            signature.update(signed.getBytes(UTF_8));
            return signed + "." + encode(signature.sign());
        } catch (GeneralSecurityException problem) {
            throw new IOException(problem);
        }
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
